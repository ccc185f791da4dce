EXTRA_DIST += docs

install-data-local:
	cd $(srcdir)/docs && find . -type f ! -name local.mk | while read -r file; do \
		$(MKDIR_P) "$(DESTDIR)$(docdir)/$${file%/*}" && \
		$(INSTALL_DATA) "$$file" "$(DESTDIR)$(docdir)/$$file" || exit 1; \
	done

uninstall-local:
	cd $(srcdir)/docs && find . -type f | while read -r file; do \
		rm -f "$(DESTDIR)$(docdir)/$$file"; \
	done
