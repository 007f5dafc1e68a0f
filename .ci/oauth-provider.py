"""django-oauth-toolkit, guarding a directory of one user, for .ci/oauth.

Usage: oauth-provider.py FOLDER PORT (serve | expire | accept CODE | deny CODE)
"""
import sys

import django
from django.conf import settings

folder, port, command, *operands = sys.argv[1:]
settings.configure(
    ROOT_URLCONF=__name__,
    SECRET_KEY=folder,
    ALLOWED_HOSTS=["127.0.0.1", "testserver"],
    STATIC_URL="/static/",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{folder}/db"}},
    INSTALLED_APPS=["oauth2_provider"]
    + [f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions")],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
    OAUTH2_PROVIDER={
        "DEVICE_FLOW_INTERVAL": 1,
        "OAUTH_DEVICE_VERIFICATION_URI": f"http://127.0.0.1:{port}/device/",
    },
)
django.setup()

from django.contrib.auth.models import User
from django.core.management import call_command
from django.http import JsonResponse
from django.test import Client
from django.urls import include, path
from django.utils import timezone
from oauth2_provider.models import AccessToken, Application
from oauth2_provider.oauth2_backends import get_oauthlib_core


def users(request):
    is_valid, _ = get_oauthlib_core().verify_request(request, scopes=[])
    if not is_valid:
        return JsonResponse({}, status=401, headers={"WWW-Authenticate": "Bearer"})
    return JsonResponse({"users": [{"id": 1, "name": "Ada Sample"}]})


urlpatterns = [path("users", users), path("", include("oauth2_provider.urls"))]

if command == "serve":
    call_command("migrate", verbosity=0)
    User.objects.create_user("ada", password="p&ss +wörd")
    grants = {"password": Application.GRANT_PASSWORD, "device": Application.GRANT_DEVICE_CODE}
    for name, grant in grants.items():
        Application.objects.create(
            client_id=name, client_type="public", authorization_grant_type=grant
        )
    call_command("runserver", f"127.0.0.1:{port}", "--noreload")
elif command == "expire":
    AccessToken.objects.update(expires=timezone.now())
else:
    browser = Client()
    browser.force_login(User.objects.get())
    confirmation = browser.post("/device/", {"user_code": operands[0]}).url
    assert browser.post(confirmation, {"action": command}).status_code == 302
