from django.contrib import admin

from .models import Grower, Harvest, Label

admin.site.register(Label)
admin.site.register(Grower, search_fields=["name"], ordering=["name"])
admin.site.register(
    Harvest,
    list_display=["title", "grower", "grade", "price"],
    list_filter=["grade", "grower"],
    autocomplete_fields=["grower"],
)
