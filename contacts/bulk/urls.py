from django.urls import path

from contacts.bulk import views

app_name = "bulk"
urlpatterns = [
    path("<int:pk>/", views.job_page, name="job"),
    path("<int:pk>/undo/", views.undo, name="undo"),
]
