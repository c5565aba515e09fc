from django.urls import path

from campaigns.automations.sequences.views import deciding, editing, showing

app_name = "sequences"
urlpatterns = [
    path("", showing.sequence_list, name="list"),
    path("new/", editing.new, name="new"),
    path("ready-made/<slug:key>/", editing.ready_made, name="ready_made"),
    path("<int:pk>/", showing.detail, name="detail"),
    path("<int:pk>/settings/", editing.settings, name="settings"),
    path("<int:pk>/turn-on/", deciding.turn_on, name="turn_on"),
    path("<int:pk>/pause/", deciding.pause, name="pause"),
    path("<int:pk>/stop/", deciding.stop, name="stop"),
    path("<int:pk>/delete/", deciding.delete, name="delete"),
    path("<int:pk>/lift-rules/", deciding.lift_rules, name="lift_rules"),
    path("<int:pk>/confirm/", deciding.confirm, name="confirm"),
    path("<int:pk>/people/", showing.people, name="people"),
    path("<int:pk>/people/add/", deciding.add_people, name="add_people"),
    path("<int:pk>/steps/new/", editing.new_step, name="new_step"),
    path("steps/<int:pk>/", editing.edit_step, name="edit_step"),
    path("steps/<int:pk>/move/", editing.move_step, name="move_step"),
    path("steps/<int:pk>/delete/", editing.delete_step, name="delete_step"),
    path("people/<int:pk>/remove/", deciding.remove, name="remove"),
]
