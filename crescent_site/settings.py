"""Django settings. None needs changing: docs/running.md lists the environment variables."""

from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF

from crescent_site import account_settings, logs, static_files
from crescent_site.account_settings import *  # noqa: F403
from crescent_site.environment import data_folder, variables
from crescent_site.environment.database import database
from crescent_site.environment.site import account_limits, address, bucket_limits, hsts, mail_server

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = data_folder.data_dir()

SECRET_KEY, *SECRET_KEY_FALLBACKS = data_folder.secret_keys(DATA_DIR)
DEBUG = variables.flag("CRESCENT_DEBUG")
ROOT_URLCONF = "crescent_site.urls"
WSGI_APPLICATION = "crescent_site.wsgi.application"

INSTALLED_APPS = [
    "accounts",
    "games",
    "crescent_site",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "crescent_site.apps.StaticFilesConfig",
]

MIDDLEWARE = [
    "crescent_site.middleware.known_hosts_only",
    "crescent_site.middleware.withdraw_hsts",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "crescent_site.middleware.private_by_default",
    "crescent_site.lanes.moves_first",
    "crescent_site.middleware.right_key_only",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.visitors.VisitorMiddleware",
    "crescent_site.languages.choose_language",
    "crescent_site.middleware.complete_refusals",
    "allauth.account.middleware.AccountMiddleware",
    "crescent_site.middleware.limit_request_size",
    "crescent_site.middleware.utf8_only",
    "crescent_site.middleware.WorkMiddleware",
    "crescent_site.middleware.DatabaseFaultMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The top-level folder in a checkout; the wheel carries it inside this package, an installed app.
        "DIRS": [PACKAGE_DIR.parent / "templates"] if (PACKAGE_DIR.parent / "manage.py").exists() else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.visitors.template_context",
            ],
        },
    }
]

DATABASES = {"default": database(DATA_DIR)}
# The database as it was before a migration or a restore.
KEPT_COPIES_DIR = DATA_DIR / "copies"
KEPT_COPIES_DAYS = 7
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# allauth counts attempts in the cache, so every process must see the same one.
CACHES = {
    "default": {
        "BACKEND": "crescent_site.cache.Cache",
        "LOCATION": "cache",
        # Past this size Django drops live entries, and with them a lock-out. `cleanup` drops the expired.
        "OPTIONS": {"MAX_ENTRIES": 10**9},
    }
}

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": ["hints", "reviews"]}}

LOW_MEMORY = variables.flag("CRESCENT_LOW_MEMORY")
WORKER_MEGABYTES = 250 if LOW_MEMORY else None

LANGUAGE_CODE = "en-gb"
# Each under its own name, so that a player finds theirs from any other.
LANGUAGES = [
    ("en-gb", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("nl", "Nederlands"),
    ("pl", "Polski"),
]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_IS_COLLECTED = not DEBUG and static_files.is_collected(STATIC_ROOT)
# No other site loads our files, and the header would ride on each of the board's eighty.
WHITENOISE_ALLOW_ALL_ORIGINS = False
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = not STATIC_IS_COLLECTED
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "crescent_site.static_files.Storage"},
}

_address = address()
SITE_URL = _address.url
ALLOWED_HOSTS = _address.hosts
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
# The launcher speaks plain HTTP, so an https address implies a proxy in front of it.
TRUSTED_PROXIES = variables.number("CRESCENT_PROXIES", int(_address.is_https), least=0, most=10)
if TRUSTED_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if _address.is_https:
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https"
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = SITE_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^readyz$"]
    SECURE_HSTS_SECONDS, SECURE_HSTS_PRELOAD = hsts()
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # It asks for preloading, which takes months to undo and is for the domain's owner to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

_mail = mail_server()
MAIL_CONFIGURED = bool(_mail.host)
# Never the console backend: it would put password reset links in the log.
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if MAIL_CONFIGURED else 'dummy'}.EmailBackend"
EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+starttls", _mail.scheme == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = variables.text("CRESCENT_MAIL_FROM", f"Crescent Solitaire <noreply@{ALLOWED_HOSTS[0]}>")

LOGGING = logs.logging_config(
    logs.level(),
    secrets=[SECRET_KEY, *SECRET_KEY_FALLBACKS, _mail.password, DATABASES["default"].get("PASSWORD", "")],
)

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
CSRF_FAILURE_VIEW = "crescent_site.views.csrf_failure"

GUEST_RETENTION_DAYS = variables.number("CRESCENT_GUEST_DAYS", 180, least=1, most=400)
# A record of 1 MB, pasted into a form, may triple on the way. Uploads stay in memory.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 4 * 2**20
MAX_COMMANDS_PER_GAME = 100_000

# Name: (burst, sustained rate per second).
RATE_LIMITS = bucket_limits(
    {
        "moves": (1500, 30.0),
        "new games": (200, 1.0),
        "new games per address": (2000, 10.0),
        "hints": (300, 5.0),
        "records": (100, 1.0),
        "work": (1_000_000, 5000.0),  # Moves replayed for one address.
        "storage": (100_000, 2.0),  # Kilobytes of games stored by one address.
    }
)
ACCOUNT_RATE_LIMITS = account_limits(account_settings.ACCOUNT_RATE_LIMITS)
