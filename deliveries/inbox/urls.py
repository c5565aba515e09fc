from django.urls import path

from deliveries.inbox.views import acting, choosing_templates, pretend_phone, saved_replies, screen

app_name = "inbox"
urlpatterns = [
    path("", screen.screen, name="list"),
    path("live/", screen.live, name="list_live"),
    path("with/<int:pk>/", acting.start, name="start"),
    path("<int:pk>/", screen.screen, name="conversation"),
    path("<int:pk>/live/", screen.live, name="live"),
    path("<int:pk>/reply/", acting.reply, name="reply"),
    path("<int:pk>/note/", acting.note, name="note"),
    path("<int:pk>/change/", acting.change, name="change"),
    path("<int:pk>/template/", choosing_templates.template, name="template"),
    path("phone/", pretend_phone.phone, name="phone"),
    path("phone/chat/", pretend_phone.chat, name="phone_chat"),
    path("saved-replies/", saved_replies.saved_replies, name="saved_replies"),
    path("saved-replies/<int:pk>/", saved_replies.saved_replies, name="saved_reply"),
    path("saved-replies/<int:pk>/delete/", saved_replies.delete, name="delete_saved_reply"),
]
