from django.urls import path

from campaigns.reports.views import rates, reading

app_name = "reports"
urlpatterns = [
    path("reports/<int:pk>/", reading.batch_report, name="batch"),
    path("reports/<int:pk>/summary/", reading.summary, name="summary"),
    path("reports/export/", reading.export_breakdown, name="export"),
    path("reports/rows/", reading.rows, name="rows"),
    path("reports/rows/export/", reading.export_rows, name="rows_export"),
    path("settings/costs/", rates.rates, name="rates"),
    path("settings/costs/new/", rates.edit_card, name="new_rates"),
    path("settings/costs/<int:pk>/", rates.edit_card, name="edit_rates"),
    path("settings/costs/<int:pk>/delete/", rates.remove_card, name="delete_rates"),
]
