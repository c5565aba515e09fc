from django.urls import path

from deliveries.sources import views

app_name = "sources"
urlpatterns = [
    path("", views.source_list, name="list"),
    path("<int:pk>/<slug:figure>/", views.people, name="people"),
]
