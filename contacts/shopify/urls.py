from django.urls import path

from contacts.shopify import views

app_name = "shopify"
urlpatterns = [
    path("", views.home, name="home"),
    path("exports/", views.exports, name="exports"),
    path("disconnect/", views.disconnect, name="disconnect"),
    path("data-requests/<int:pk>/", views.download, name="download"),
]
