from django.db import models
from wagtail.admin.panels import FieldPanel
from wagtail.fields import RichTextField
from wagtail.models import Page


class Article(Page):
    body = RichTextField(blank=True)

    content_panels = Page.content_panels + [FieldPanel("body")]
    preview_modes: list[tuple[str, str]] = []


class Grower(models.Model):
    name = models.CharField(max_length=60)

    def __str__(self) -> str:
        return self.name


class Harvest(models.Model):
    title = models.CharField(max_length=80)
    grower = models.ForeignKey(Grower, on_delete=models.PROTECT)
    grade = models.CharField(max_length=1, choices=[("a", "First"), ("b", "Second")])
    price = models.DecimalField(max_digits=6, decimal_places=2)

    def __str__(self) -> str:
        return self.title


class Label(models.Model):
    """Its form lacks a column that its table needs, so that a save fails."""

    name = models.CharField(max_length=30)
    colour = models.IntegerField(editable=False)
