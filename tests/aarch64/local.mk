# `make check-aarch64`, on Debian after `./quickstart tools`.
# The first run downloads the libraries into aarch64/root.
EXTRA_DIST += tests/aarch64/fetch_libraries.sh tests/aarch64/same_bits.sh

AARCH64_ROOT = $(abs_builddir)/aarch64/root
AARCH64_RUN = qemu-aarch64 -L $(AARCH64_ROOT)

aarch64/Makefile:
	bash $(srcdir)/tests/aarch64/fetch_libraries.sh $(AARCH64_ROOT)
	cd aarch64 && $(abs_srcdir)/configure --quiet --host=aarch64-linux-gnu \
		$(WERROR:-Werror=--enable-werror) --disable-verify --disable-preview \
		PKG_CONFIG=pkg-config PKG_CONFIG_LIBDIR=$(AARCH64_ROOT)/usr/lib/aarch64-linux-gnu/pkgconfig \
		PKG_CONFIG_SYSROOT_DIR=$(AARCH64_ROOT) CC='aarch64-linux-gnu-gcc --sysroot=$(AARCH64_ROOT)'

.PHONY: check-aarch64 clean-aarch64
check-aarch64: sgc$(EXEEXT) aarch64/Makefile
	$(MAKE) -C aarch64 all
	$(MAKE) -C aarch64 tests/kernels/primitives
	CK_FORK=no $(AARCH64_RUN) aarch64/tests/kernels/primitives
	SGC=$(abs_builddir)/sgc bash $(abs_srcdir)/tests/aarch64/same_bits.sh \
		$(AARCH64_RUN) $(abs_builddir)/aarch64/sgc

distclean-local: clean-aarch64
clean-aarch64:
	rm -rf aarch64
