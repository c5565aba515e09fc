from django.urls import path

from contacts.importing import views

app_name = "imports"

urlpatterns = [
    path("", views.import_list, name="list"),
    path("new/", views.new_import, name="new"),
    path("<int:pk>/", views.import_detail, name="detail"),
    path("<int:pk>/progress/", views.import_progress, name="progress"),
    path("<int:pk>/discard/", views.discard_import, name="discard"),
    path("<int:pk>/undo/", views.undo_import, name="undo"),
    path("<int:pk>/rejected.csv", views.download_rejected, name="rejected"),
    path("<int:pk>/warnings.csv", views.download_warnings, name="warnings"),
]
