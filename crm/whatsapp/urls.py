from django.urls import path
from django.utils.module_loading import import_string

from crm.whatsapp import views

app_name = "whatsapp"

urlpatterns = [
    path("numbers/", views.number_list, name="list"),
    path("numbers/connect/", views.connect, name="connect"),
    path("numbers/<int:pk>/", views.detail, name="detail"),
    path("numbers/<int:pk>/webhook-arrival/", views.webhook_arrival, name="webhook_arrival"),
    path("numbers/<int:pk>/sync/", views.sync, name="sync"),
    path("numbers/<int:pk>/subscribe/", views.subscribe, name="subscribe"),
    path("numbers/<int:pk>/register/", views.register, name="register"),
    path("numbers/<int:pk>/credentials/", views.credentials, name="credentials"),
    path("numbers/<int:pk>/resume/", views.resume, name="resume"),
    path("numbers/<int:pk>/disconnect/", views.disconnect, name="disconnect"),
    path("numbers/<int:pk>/usual-volume/", views.usual_volume, name="usual_volume"),
    # Named and not imported, as the studio is in a package above this one.
    path("templates/", import_string("campaigns.studio.views.listing.template_list"), name="templates"),
]
