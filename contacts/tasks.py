import contacts.bulk.tasks
import contacts.consent_tasks
import contacts.fields.tasks
import contacts.figures
import contacts.importing.tasks
import contacts.opt_out_lists.tasks
import contacts.traces.tasks  # noqa: F401  Celery looks for an app's tasks only here.
