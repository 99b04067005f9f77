from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import include, path
from formtools.wizard.views import SessionWizardView
from wagtail.images.models import Image

from .models import Article, Grower, Harvest


class Contact(forms.Form):
    name = forms.CharField()
    email = forms.EmailField()


class Land(forms.Form):
    crop = forms.ChoiceField(choices=[("apples", "Apples"), ("pears", "Pears")])
    hectares = forms.IntegerField()


class Terms(forms.Form):
    agreed = forms.BooleanField()


class Enrolment(SessionWizardView):
    form_list = [Contact, Land, Terms]

    def done(self, form_list: list[forms.Form], **_: object) -> HttpResponse:
        given = self.get_all_cleaned_data()
        Grower.objects.create(name=f"{given['name']} of {given['hectares']} ha of {given['crop']}")
        return HttpResponse("<title>Enrolled</title><h1>You are enrolled</h1>")


def state(_: HttpRequest) -> JsonResponse:
    """What the database holds, by which a job is known to be done."""
    return JsonResponse({
        "growers": [grower.name for grower in Grower.objects.all()],
        "harvests": [f"{one.title}, {one.grower}, {one.grade}" for one in Harvest.objects.all()],
        "articles": [{"title": one.title, "body": one.body} for one in Article.objects.live().order_by("path")],
        "images": [f"{image.width}x{image.height}" for image in Image.objects.all()],
    })


urlpatterns = [
    path("admin/", admin.site.urls),
    path("cms/", include("wagtail.admin.urls")),
    path("enrol/", Enrolment.as_view()),
    path("state/", state),
    path("", include("wagtail.urls")),
]
