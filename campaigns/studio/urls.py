from django.urls import path

from campaigns.studio.views import editing, listing, managing

app_name = "studio"
# The list is "whatsapp:templates", as the packages below link to it.
urlpatterns = [
    path("new/", listing.new, name="new"),
    path("drafts/<int:pk>/", editing.editor, name="draft"),
    path("drafts/<int:pk>/live/", editing.live, name="live"),
    path("<int:pk>/", managing.detail, name="detail"),
    path("<int:pk>/verdict/", managing.verdict, name="verdict"),
    path("<int:pk>/draft/", managing.start_from, name="start_from"),
    path("<int:pk>/delete/", managing.delete, name="delete"),
    path("<int:pk>/unpause/", managing.unpause, name="unpause"),
    path("<int:pk>/repoint/", managing.repoint, name="repoint"),
]
