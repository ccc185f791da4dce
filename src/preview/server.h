// The preview's web server. It listens on the loopback address alone.
#ifndef SGC_PREVIEW_SERVER_H
#define SGC_PREVIEW_SERVER_H

#include "preview/watch.h"

typedef struct Server Server;

// A port of 0 takes any that is free. The server ends with the context's arena.
Server *server_create(Context *context, Watch *watch, int port);
int server_port(const Server *server);

// Serves until the process ends. `on_load` hears of each time that the graph is loaded again.
void server_run(Server *server, void (*on_load)(const Watch *watch));

#endif
