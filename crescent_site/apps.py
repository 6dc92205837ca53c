from django.apps import AppConfig
from django.contrib.staticfiles import apps as staticfiles
from django.db.backends.signals import connection_created


class SiteConfig(AppConfig):
    name = "crescent_site"
    default = True

    def ready(self) -> None:
        from crescent_site.checkpoints import watch_log
        from crescent_site.database import replace_if_dead

        connection_created.connect(replace_if_dead)
        connection_created.connect(watch_log)


class StaticFilesConfig(staticfiles.StaticFilesConfig):
    # django-htmx also ships htmx 4 and extensions, which no page loads.
    ignore_patterns = [
        *staticfiles.StaticFilesConfig.ignore_patterns,
        "htmax-*",
        "htmx-4*",
        "django_htmx/ext/*",
    ]
