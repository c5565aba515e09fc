from django.urls import path

from contacts.fields import views as fields
from contacts.views import listing, merging, person

app_name = "contacts"
urlpatterns = [
    path("", listing.contact_list, name="list"),
    path("new/", person.new, name="new"),
    path("export/", listing.export, name="export"),
    path("change/", listing.change_many, name="change_many"),
    path("fields/", fields.field_list, name="fields"),
    path("fields/<int:pk>/", fields.field_page, name="field"),
    path("fields/<int:pk>/retype/", fields.retype, name="retype_field"),
    path("fields/<int:pk>/delete/", fields.delete, name="delete_field"),
    path("notes/<int:pk>/delete/", person.remove_note, name="delete_note"),
    path("other-numbers/<int:pk>/forget/", person.forget, name="forget_number"),
    path("<int:pk>/", person.detail, name="detail"),
    path("<int:pk>/edit/", person.edit, name="edit"),
    path("<int:pk>/opt-in/", person.opt_in, name="opt_in"),
    path("<int:pk>/opt-out/", person.opt_out, name="opt_out"),
    path("<int:pk>/not-an-opt-out/", person.clear_doubt, name="clear_doubt"),
    path("<int:pk>/block/", person.block, name="block"),
    path("<int:pk>/unblock/", person.unblock, name="unblock"),
    path("<int:pk>/retire/", person.retire, name="retire"),
    path("<int:pk>/bring-back/", person.bring_back, name="bring_back"),
    path("<int:pk>/test-number/", person.test_number, name="test_number"),
    path("<int:pk>/notes/", person.write_note, name="add_note"),
    path("<int:pk>/merge/", merging.merge, name="merge"),
    path("<int:pk>/delete/", person.delete, name="delete"),
]
