from django.urls import path

from contacts import views

app_name = "contacts"
urlpatterns = [
    path("", views.contact_list, name="list"),
    path("new/", views.new, name="new"),
    path("<int:pk>/", views.detail, name="detail"),
    path("<int:pk>/edit/", views.edit, name="edit"),
    path("<int:pk>/opt-in/", views.opt_in, name="opt_in"),
    path("<int:pk>/opt-out/", views.opt_out, name="opt_out"),
    path("<int:pk>/not-an-opt-out/", views.clear_doubt, name="clear_doubt"),
    path("<int:pk>/block/", views.block, name="block"),
    path("<int:pk>/unblock/", views.unblock, name="unblock"),
    path("<int:pk>/delete/", views.delete, name="delete"),
]
