"""What an export holds. A test fails for a table that is in neither list."""

from campaigns.lifecycle.tables import Table

# The name of each table's file.
EXPORTED = {
    "workspaces.Membership": "members",
    "workspaces.AuditEntry": "audit_log",
    "events.Alert": "alerts",
    "whatsapp.Account": "whatsapp_accounts",
    "whatsapp.Channel": "channels",
    "whatsapp.Template": "templates",
    "media.File": "files",
    "contacts.Contact": "contacts",
    "contacts.Alias": "other_addresses",
    "contacts.Standing": "opt_outs_and_holds",
    "contacts.ConsentRecord": "consent_ledger",
    "contacts.ConsentSettings": "consent_settings",
    "contacts.Source": "lists",
    "contacts.SourceMember": "list_members",
    "contacts.FieldDefinition": "fields",
    "contacts.Note": "contact_notes",
    "contacts.Order": "orders",
    "contacts.OrderLine": "order_lines",
    "contacts.Checkout": "checkouts",
    "contacts.DistinctPair": "not_duplicates",
    "contacts.Referral": "cleaning_referrals",
    "contacts.Import": "imports",
    "contacts.ImportProblem": "import_problems",
    "contacts.OptOutList": "opt_out_lists",
    "contacts.BulkJob": "bulk_actions",
    "contacts.SignUpForm": "sign_up_forms",
    "shopify.Store": "shopify_shop",
    "shopify.Customer": "shopify_customers",
    "shopify.Product": "shopify_products",
    "shopify.Fulfilment": "shopify_fulfilments",
    "shopify.DataRequest": "shopify_data_requests",
    "deliveries.Batch": "batches",
    "deliveries.Trial": "trials",
    "deliveries.Delivery": "deliveries",
    "deliveries.InboundMessage": "inbound_messages",
    "deliveries.Conversation": "conversations",
    "deliveries.ChannelDay": "channel_days",
    "deliveries.Incident": "spam_incidents",
    "deliveries.RestartDay": "restart_days",
    "inbox.PrivateNote": "conversation_notes",
    "inbox.SavedReply": "saved_replies",
    "inbox.Attachment": "attachments",
    "assistant.Assistant": "assistant_settings",
    "assistant.Answer": "assistant_answers",
    "assistant.Turn": "assistant_turns",
    "chat_links.ChatLink": "chat_links",
    "chat_links.Chat": "chat_link_chats",
    "campaigns.Segment": "segments",
    "campaigns.Campaign": "campaigns",
    "campaigns.Version": "campaign_versions",
    "studio.Draft": "template_drafts",
    "studio.Submission": "template_submissions",
    "reports.RateCard": "rate_cards",
    "outgoing.Endpoint": "webhook_endpoints",
    "sequences.Sequence": "sequences",
    "sequences.Step": "sequence_steps",
    "sequences.Enrolment": "sequence_enrolments",
    "sequences.Passage": "sequence_passages",
    "rules.Rule": "rules",
    "rules.Firing": "rule_firings",
    "rules.ApiEvent": "api_events",
}

LEFT_OUT = {
    "Credentials": ["workspaces.ApiKey", "workspaces.Invitation", "api.KeptAnswer", "contacts.SignUpEntry"],
    "Raw webhooks, whose facts are in the other tables": [
        "deliveries.WebhookItem",
        "shopify.Webhook",
        "outgoing.Call",
    ],
    "Work in progress": [
        *("events.Event", "media.Upload", "deliveries.Line", "inbox.Presence", "inbox.ReadReceipt", "inbox.Pulse"),
        *("contacts.BulkStep", "contacts.PreviewedPerson", "contacts.ImportedContact", "contacts.ListedNumber"),
        *("contacts.RejectedOptOut", "shopify.Export", "lifecycle.WorkspaceExport", "lifecycle.RetentionMark"),
        "sequences.Intake",
    ],
    "What keeps things from happening twice": [
        *("contacts.Trace", "shopify.SeenOrder", "shopify.Newcomer", "outgoing.CampaignEnd"),
        *("sequences.Match", "sequences.FormerMember"),
    ],
    "Worked out from the other tables": [
        "deliveries.Tally",
        "deliveries.Happening",
        "reports.Credit",
        "shopify.SoldLine",
        "studio.Draft_files",
    ],
}

# Each of these would let its reader pass for Meta, Shopify or a customer, or says where the server keeps a file.
_WITHHELD = {"webhook_key", "verify_token", "token", "nonce", "lease", "folder_name", "workspace_id"}


def columns_of(table: Table) -> list[str]:
    names = [field.attname for field in table._meta.concrete_fields]
    withheld = _WITHHELD | ({"content"} if table._meta.label == "media.File" else set())
    return [name for name in names if name not in withheld and not name.startswith("encrypted_")]
