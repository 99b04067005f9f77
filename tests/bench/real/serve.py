"""Serves Django's admin, Wagtail's admin and a formtools wizard on loopback, always signed in.

It prints its port, and ends when its input does. The database is kept in the folder that is named, and is made there
if it is missing.
"""

import logging
import sys
import threading
from collections.abc import Callable
from pathlib import Path

import django
from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]
FOLDER = Path(sys.argv[1])
CONTRIB = "admin auth contenttypes sessions messages staticfiles".split()
WAGTAIL = "contrib.redirects embeds sites users documents images search admin".split()

# The migrations are written beside the database.
(FOLDER / "farm_migrations").mkdir(exist_ok=True)
(FOLDER / "farm_migrations/__init__.py").touch()
sys.path.append(str(FOLDER))

settings.configure(
    DEBUG=True,
    SECRET_KEY="only-for-the-benchmark",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF="farm.urls",
    INSTALLED_APPS=[
        "farm",
        "formtools",
        *(f"wagtail.{name}" for name in WAGTAIL),
        "wagtail",
        "taggit",
        *(f"django.contrib.{name}" for name in CONTRIB),
    ],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        f"{__name__}.signed_in",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[{
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": [
            "django.template.context_processors.request",
            "django.contrib.auth.context_processors.auth",
            "django.contrib.messages.context_processors.messages",
        ]},
    }],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": FOLDER / "db.sqlite3"}},
    MIGRATION_MODULES={"farm": "farm_migrations"},
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    STATIC_URL="/static/",
    MEDIA_URL="/media/",
    MEDIA_ROOT=FOLDER / "media",
    WAGTAIL_SITE_NAME="Orchard",
    WAGTAILADMIN_BASE_URL="http://127.0.0.1",
    # Nothing may leave the machine.
    WAGTAIL_ENABLE_UPDATE_CHECK=False,
    WAGTAIL_GRAVATAR_PROVIDER_URL=None,
    WAGTAILEMBEDS_FINDERS=[],
)
django.setup()

from django.contrib.auth.models import User
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application
from farm.models import Article, Grower, Harvest
from wagtail.contrib.redirects.models import Redirect
from wagtail.models import Page


def signed_in(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        request.user = User.objects.get(username="owner")
        return get_response(request)

    return handle


def seed() -> None:
    call_command("makemigrations", "farm", verbosity=0)
    call_command("migrate", verbosity=0)
    owner = User.objects.create_superuser("owner")
    growers = [Grower.objects.create(name=name) for name in ("North field", "South field", "Hill")]
    for number in range(1, 101):
        Harvest.objects.create(
            title=f"Lot {number}", grower=growers[number % 3], grade="ab"[number % 2], price=number * 3 + 0.25
        )
    home = Page.objects.get(depth=2)
    for title in ("Pruning", "Grafting", "Picking", "Storing"):
        page = home.add_child(instance=Article(title=title, body=f"<p>About {title.lower()}.</p>"))
        page.save_revision(user=owner).publish(user=owner)
    Redirect.add_redirect("/old-prices", "/pruning/")


class Handling(WSGIRequestHandler):
    # Or else each answer on a connection that is kept open waits 40 ms for an acknowledgement.
    disable_nagle_algorithm = True


if not (FOLDER / "db.sqlite3").exists():
    seed()
server = ThreadedWSGIServer(("127.0.0.1", 0), Handling)
server.set_app(StaticFilesHandler(get_wsgi_application()))
logging.disable()
threading.Thread(target=server.serve_forever, daemon=True).start()
print(server.server_port, flush=True)
sys.stdin.read()
