from django.urls import path

from deliveries.health import views

app_name = "health"
urlpatterns = [
    path("numbers/<int:pk>/health/", views.number_health, name="number"),
    path("numbers/<int:pk>/pause/", views.pause_number, name="pause_number"),
    path("templates/<int:pk>/pause/", views.pause_template, name="pause_template"),
]
