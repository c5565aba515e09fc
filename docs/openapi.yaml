openapi: 3.0.3
info:
  title: Wellsent
  version: '1'
  description: |-
    Everything that staff can do has a route here, and every message passes the same checks of consent and limits.

    - Make a key under Settings, then API keys, and send it as `Authorization: Bearer KEY`. The key picks the workspace.
    - To send, find your number in `channels/` and a template in `templates/`, then post to `messages/`. `deliveries/{id}/` says what became of it, and why.
    - Ids are strings, times are ISO 8601 and phones are E.164. A list is `{"results": [], "next": URL or null}`.
    - Add an `Idempotency-Key` to a POST, and it is safe to send again.
    - An error names its cause and the fix. After a 429 or a 503, wait for `Retry-After` seconds.
paths:
  /api/v1/alerts/:
    get:
      operationId: alerts_list
      description: |-
        The workspace's alerts.

        Scope: `settings:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: open
        schema:
          type: boolean
        description: Neither closed nor dismissed
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - alerts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAlertList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
  /api/v1/alerts/{id}/dismiss/:
    post:
      operationId: alerts_dismiss_create
      description: |-
        Hide it for the rest of its incident.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this alert.
        required: true
      tags:
      - alerts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Alert'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/api-keys/:
    get:
      operationId: api_keys_list
      description: |-
        The workspace's keys, revoked ones last.

        Scope: `full access`
      tags:
      - api-keys
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ApiKeys'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
    post:
      operationId: api_keys_create
      description: |-
        Make a key.

        Scope: `full access`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - api-keys
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KeyOrderRequest'
            examples:
              A key for a till:
                value:
                  name: Till
                  scopes:
                  - contacts:write
                  - orders:write
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewApiKey'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
  /api/v1/api-keys/{prefix}/:
    delete:
      operationId: api_keys_destroy
      description: |-
        Revoke it.

        Scope: `full access`
      parameters:
      - in: path
        name: prefix
        schema:
          type: string
        required: true
      tags:
      - api-keys
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
  /api/v1/assistant/:
    get:
      operationId: assistant_retrieve
      description: |-
        The reply assistant's settings.

        Scope: `automations:read`
      tags:
      - assistant
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Assistant'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
    patch:
      operationId: assistant_partial_update
      description: |-
        Change the keys given.

        Scope: `automations:write`
      tags:
      - assistant
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedAssistantRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Assistant'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/assistant/answers/:
    get:
      operationId: assistant_answers_list
      description: |-
        The workspace's answers.

        Scope: `automations:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - assistant
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAssistantAnswerList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
    post:
      operationId: assistant_answers_create
      description: |-
        Add one to the workspace's answers.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - assistant
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AssistantAnswerRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AssistantAnswer'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/assistant/answers/{id}/:
    get:
      operationId: assistant_answers_retrieve
      description: |-
        One answer.

        Scope: `automations:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this answer.
        required: true
      tags:
      - assistant
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AssistantAnswer'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
    patch:
      operationId: assistant_answers_partial_update
      description: |-
        Change the keys given of one answer.

        Scope: `automations:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this answer.
        required: true
      tags:
      - assistant
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedAssistantAnswerRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AssistantAnswer'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
    delete:
      operationId: assistant_answers_destroy
      description: |-
        Delete one answer.

        Scope: `automations:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this answer.
        required: true
      tags:
      - assistant
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/assistant/try/:
    post:
      operationId: assistant_try_create
      description: |-
        What it would do with a customer's first message. Nothing is sent or stored.

        Scope: `automations:read`
      tags:
      - assistant
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AssistantQuestionRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AssistantFinding'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
  /api/v1/assistant/turns/:
    get:
      operationId: assistant_turns_list
      description: |-
        What it did about each message, and why.

        Scope: `automations:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: needs_answer
        schema:
          type: boolean
      - in: query
        name: outcome
        schema:
          enum:
          - waiting
          - answered
          - drafted
          - handed_over
          - quiet
          - joined
          type: string
          x-spec-enum-id: 1c091b9f0a6cc9f8
          minLength: 1
        description: |-
          * `waiting` - Waiting
          * `answered` - Answered
          * `drafted` - Drafted
          * `handed_over` - Handed over
          * `quiet` - Stayed quiet
          * `joined` - Joined
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - assistant
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAssistantTurnList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
  /api/v1/assistant/turns/{id}/dismiss/:
    post:
      operationId: assistant_turns_dismiss_create
      description: |-
        Take it off the list of what the assistant could not answer.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this turn.
        required: true
      tags:
      - assistant
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AssistantTurn'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/audit-log/:
    get:
      operationId: audit_log_list
      description: |-
        The workspace's audit entries.

        Scope: `settings:read`
      parameters:
      - in: query
        name: action
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: since
        schema:
          type: string
          format: date-time
      tags:
      - audit-log
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAuditEntryList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
  /api/v1/bulk-actions/:
    get:
      operationId: bulk_actions_list
      description: |-
        The workspace's bulk jobs.

        Scope: `contacts:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - bulk-actions
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedBulkJobList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
    post:
      operationId: bulk_actions_create
      description: |-
        Tag, retire, opt out or delete those who match now: at once if they are few, else in the background.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - bulk-actions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BulkOrderRequest'
            examples:
              Tag by a filter:
                value:
                  action: add_tag
                  tag: sale
                  who:
                    filter:
                      tag: vip
        required: true
      security:
      - apiKey: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BulkJob'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/bulk-actions/{id}/:
    get:
      operationId: bulk_actions_retrieve
      description: |-
        One bulk job.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this bulk job.
        required: true
      tags:
      - bulk-actions
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BulkJob'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/bulk-actions/{id}/undo/:
    post:
      operationId: bulk_actions_undo_create
      description: |-
        Bring back those whom it retired. No other action can be undone.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this bulk job.
        required: true
      tags:
      - bulk-actions
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BulkJob'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/bulk-actions/preview/:
    post:
      operationId: bulk_actions_preview_create
      description: |-
        How many contacts an action would touch, and some of them.

        Scope: `contacts:read`
      tags:
      - bulk-actions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChosenContactsRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BulkPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/campaigns/:
    get:
      operationId: campaigns_list
      description: |-
        The workspace's campaigns.

        Scope: `campaigns:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: name
        schema:
          type: string
        description: The whole name, in any case
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: search
        schema:
          type: string
        description: A part of the name
      - in: query
        name: started
        schema:
          type: boolean
        description: Has started
      - in: query
        name: starts_before
        schema:
          type: string
          format: date-time
      - in: query
        name: starts_from
        schema:
          type: string
          format: date-time
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCampaignList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
    post:
      operationId: campaigns_create
      description: |-
        Make a draft. Nothing is sent until `launch/`.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DraftRequest'
            examples:
              An offer to one list:
                value:
                  name: Weekend sale
                  channel: '1'
                  template: '1'
                  audience:
                    sources:
                    - Web shop
                  variables:
                    '1':
                      field: first_name
                      fallback: there
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/:
    get:
      operationId: campaigns_retrieve
      description: |-
        One campaign.

        Scope: `campaigns:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
    patch:
      operationId: campaigns_partial_update
      description: |-
        Change the keys given. Only a draft can change.

        Scope: `campaigns:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedDraftRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
    delete:
      operationId: campaigns_destroy
      description: |-
        Only a draft.

        Scope: `campaigns:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/cancel/:
    post:
      operationId: campaigns_cancel_create
      description: |-
        Cancel whatever has not been sent.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/check/:
    get:
      operationId: campaigns_check_retrieve
      description: |-
        What to know before a launch: the forecast, warnings, costs and when it would finish.

        Scope: `campaigns:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Check'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
  /api/v1/campaigns/{id}/drop-source/:
    post:
      operationId: campaigns_drop_source_create
      description: |-
        Send no more to a list that its trial waves held.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HeldSourceRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/duplicate/:
    post:
      operationId: campaigns_duplicate_create
      description: |-
        Make a draft like it.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/export/:
    get:
      operationId: campaigns_export_retrieve
      description: |-
        Each recipient's result, as CSV.

        Scope: `messages:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
  /api/v1/campaigns/{id}/fix/:
    post:
      operationId: campaigns_fix_create
      description: |-
        Apply the fix that one of the check's warnings offers.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FixRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/follow-up/:
    post:
      operationId: campaigns_follow_up_create
      description: |-
        A draft, which is still to be given its `template`.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FollowUpRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/forecast/:
    get:
      operationId: campaigns_forecast_retrieve
      description: |-
        How many would be sent to now, and how many left out for each reason.

        Scope: `campaigns:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Forecast'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
  /api/v1/campaigns/{id}/launch/:
    post:
      operationId: campaigns_launch_create
      description: |-
        Start it, or schedule it for its `start_at`. Safe to repeat.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/lift-rules/:
    post:
      operationId: campaigns_lift_rules_create
      description: |-
        Replaces the campaign's exemptions.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExemptionsRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/not-reached/:
    get:
      operationId: campaigns_not_reached_retrieve
      description: |-
        The contacts that it did not reach, without anyone who opted out.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/campaigns/{id}/pause/:
    post:
      operationId: campaigns_pause_create
      description: |-
        Keep its messages queued until `resume/`.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/people/:
    get:
      operationId: campaigns_people_retrieve
      description: |-
        Those behind one of the check's figures.

        Scope: `contacts:read`
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: group
        schema:
          type: string
        description: '`everyone`, `sendable`, `left_out`, a reason code, `waiting-<code>`
          or `template-<id>`.'
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupPage'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/campaigns/{id}/preview/:
    get:
      operationId: campaigns_preview_retrieve
      description: |-
        The message as one contact would get it.

        Scope: `contacts:read`
      parameters:
      - in: query
        name: contact
        schema:
          type: string
        description: Whose values fill it. By default, the audience's first.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      - in: query
        name: template
        schema:
          type: string
        description: The first who gets this one of the campaign's templates.
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/campaigns/{id}/release-source/:
    post:
      operationId: campaigns_release_source_create
      description: |-
        Carry on sending to a list that its trial waves held.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HeldSourceRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/reschedule/:
    post:
      operationId: campaigns_reschedule_create
      description: |-
        Move a scheduled campaign to another time.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScheduleRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/resume/:
    post:
      operationId: campaigns_resume_create
      description: |-
        Carry on after a pause.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/retry-failed/:
    post:
      operationId: campaigns_retry_failed_create
      description: |-
        Queue again the failures that another try can mend.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/set-aside/:
    post:
      operationId: campaigns_set_aside_create
      description: |-
        Cancel it, and get a segment of those whom it never tried, to send them another template.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Segment'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/split-test/:
    get:
      operationId: campaigns_split_test_retrieve
      description: |-
        Live until it is judged, and from then on as it was judged.

        Scope: `campaigns:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SplitTest'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
  /api/v1/campaigns/{id}/stand-in/:
    post:
      operationId: campaigns_stand_in_create
      description: |-
        Those who wait for a paused template get another of the campaign's own.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StandInRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/campaigns/{id}/test/:
    post:
      operationId: campaigns_test_create
      description: |-
        Send its message to a staff test number.

        Scope: `messages:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TestSendRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:write
  /api/v1/campaigns/{id}/unschedule/:
    post:
      operationId: campaigns_unschedule_create
      description: |-
        Make a scheduled campaign a draft again.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - campaigns
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/channels/:
    get:
      operationId: channels_list
      description: |-
        The workspace's channels.

        Scope: `settings:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - channels
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedChannelList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
    post:
      operationId: channels_create
      description: |-
        Connect a Cloud API number. What Meta refuses, apart from the number and its templates, is in `warnings`.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - channels
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ConnectionRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/channels/{id}/:
    get:
      operationId: channels_retrieve
      description: |-
        One channel.

        Scope: `settings:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - channels
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
    patch:
      operationId: channels_partial_update
      description: |-
        State the number's usual daily volume.

        Scope: `settings:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - channels
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedVolumeRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/channels/{id}/credentials/:
    post:
      operationId: channels_credentials_create
      description: |-
        Replace the token or the app secret. A working token lifts a hold that the old one caused.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - channels
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CredentialsRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/channels/{id}/disconnect/:
    post:
      operationId: channels_disconnect_create
      description: |-
        Forget its token and secret, and hold it. Its history stays, and connecting it again gives the same id.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - channels
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/channels/{id}/end-recovery/:
    post:
      operationId: channels_end_recovery_create
      description: |-
        Let a recovering number send as usual. Campaigns that its hold kept back become paused.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - channels
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/channels/{id}/health/:
    get:
      operationId: channels_health_retrieve
      description: |-
        Its quality, what it may send today, the way to a higher limit, and each day's figures.

        Scope: `settings:read`
      parameters:
      - in: query
        name: days
        schema:
          type: integer
          maximum: 365
          minimum: 1
          default: 30
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - channels
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NumberHealth'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
  /api/v1/channels/{id}/pause-campaigns/:
    post:
      operationId: channels_pause_campaigns_create
      description: |-
        Pause every running or scheduled campaign that uses it.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - channels
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Paused'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/channels/{id}/register/:
    post:
      operationId: channels_register_create
      description: |-
        Register the number with its six-digit PIN. Meta allows ten tries in 72 hours.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - channels
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PinRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/channels/{id}/resume/:
    post:
      operationId: channels_resume_create
      description: |-
        Lift a hold. After 131048 the number is `recovering`.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - channels
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/channels/{id}/subscribe/:
    post:
      operationId: channels_subscribe_create
      description: |-
        Ask Meta again to send this number's webhooks here. What it refuses is in `warnings`.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - channels
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/channels/{id}/sync/:
    post:
      operationId: channels_sync_create
      description: |-
        Read the number and its templates from Meta again.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - channels
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/chat-links/:
    get:
      operationId: chat_links_list
      description: |-
        The workspace's chat links.

        Scope: `automations:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - chat-links
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedChatLinkList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
    post:
      operationId: chat_links_create
      description: |-
        Add one to the workspace's chat links.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - chat-links
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewChatLinkRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChatLink'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/chat-links/{id}/:
    get:
      operationId: chat_links_retrieve
      description: |-
        One chat link.

        Scope: `automations:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this chat link.
        required: true
      tags:
      - chat-links
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChatLink'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
    patch:
      operationId: chat_links_partial_update
      description: |-
        Change the keys given of one chat link.

        Scope: `automations:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this chat link.
        required: true
      tags:
      - chat-links
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedChatLinkChangeRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChatLink'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
    delete:
      operationId: chat_links_destroy
      description: |-
        Delete one chat link.

        Scope: `automations:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this chat link.
        required: true
      tags:
      - chat-links
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/chat-links/{id}/chats/:
    get:
      operationId: chat_links_chats_list
      description: |-
        The chats that began with this link.

        Scope: `automations:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this chat link.
        required: true
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - chat-links
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedLinkChatList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
  /api/v1/chat-links/{id}/qr/:
    get:
      operationId: chat_links_qr_retrieve
      description: |-
        Its QR code, to print.

        Scope: `automations:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this chat link.
        required: true
      - in: query
        name: type
        schema:
          type: string
          enum:
          - png
          - svg
          default: svg
      tags:
      - chat-links
      security:
      - apiKey: []
      responses:
        '200':
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
            image/png:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
  /api/v1/checkouts/:
    get:
      operationId: checkouts_list
      description: |-
        The workspace's checkouts.

        Scope: `orders:read`
      parameters:
      - in: query
        name: changed_since
        schema:
          type: string
          format: date-time
        description: Changed since
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: external_id
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - checkouts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCheckoutList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:read
    post:
      operationId: checkouts_create
      description: |-
        Add or update by `external_id`. What is left out stays.

        Scope: `orders:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - checkouts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckoutRequest'
            examples:
              A cart:
                value:
                  external_id: cart-77
                  phone: '+919800000001'
                  link: https://shop.example/cart/77
                  products:
                  - Cotton shirt
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Checkout'
          description: ''
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Checkout'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:write
  /api/v1/checkouts/{id}/:
    get:
      operationId: checkouts_retrieve
      description: |-
        One checkout.

        Scope: `orders:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this checkout.
        required: true
      tags:
      - checkouts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Checkout'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:read
  /api/v1/cleaning/contacts/:
    get:
      operationId: cleaning_contacts_list
      description: |-
        Those in one queue.

        Scope: `contacts:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: queue
        schema:
          enum:
          - doubts
          - unreachable
          - no-opt-in
          - capped
          - never-engaged
          - not-won-back
          - duplicates
          - retired
          type: string
          x-spec-enum-id: 20c05f5420a24646
          minLength: 1
        description: |-
          * `doubts` - doubts
          * `unreachable` - unreachable
          * `no-opt-in` - no-opt-in
          * `capped` - capped
          * `never-engaged` - never-engaged
          * `not-won-back` - not-won-back
          * `duplicates` - duplicates
          * `retired` - retired
        required: true
      - in: query
        name: source
        schema:
          type: string
        description: The id of a list, to look at its contacts alone.
      tags:
      - cleaning
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedContactList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/cleaning/decide-doubts/:
    post:
      operationId: cleaning_decide_doubts_create
      description: |-
        Opt these people out, or lift their pause.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - cleaning
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DoubtDecisionRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Decided'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/cleaning/doubts/:
    get:
      operationId: cleaning_doubts_list
      description: |-
        Replies that may be opt-outs. Marketing to these people is paused until somebody decides.

        Scope: `contacts:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: source
        schema:
          type: string
        description: The id of a list, to look at its contacts alone.
      tags:
      - cleaning
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDoubtList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/cleaning/duplicates/:
    get:
      operationId: cleaning_duplicates_retrieve
      description: |-
        Pairs that look like one person. Merge them with `contacts/{id}/merge/`, or mark them distinct.

        Scope: `contacts:read`
      parameters:
      - in: query
        name: page
        schema:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 1
      - in: query
        name: page_size
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 100
      - in: query
        name: source
        schema:
          type: string
        description: The id of a list, to look at its contacts alone.
      tags:
      - cleaning
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pairs'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/cleaning/keep/:
    post:
      operationId: cleaning_keep_create
      description: |-
        Take somebody out of the queue `not-won-back`, and keep them on the list.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - cleaning
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OneContactRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/cleaning/mark-distinct/:
    post:
      operationId: cleaning_mark_distinct_create
      description: |-
        These two are different people, and are not to be suggested again.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - cleaning
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TwoContactsRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/cleaning/queues/:
    get:
      operationId: cleaning_queues_retrieve
      description: |-
        The groups of contacts that are worth a look, each with its count. `bulk-actions/` acts on one.

        Scope: `contacts:read`
      parameters:
      - in: query
        name: source
        schema:
          type: string
        description: The id of a list, to look at its contacts alone.
      tags:
      - cleaning
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Queues'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/consent/:
    get:
      operationId: consent_list
      description: |-
        One person's lines of the consent ledger, newest first.

        Scope: `contacts:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: phone
        schema:
          type: string
        required: true
      tags:
      - consent
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedConsentRecordList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/consent-settings/:
    get:
      operationId: consent_settings_retrieve
      description: |-
        The workspace's own words for opting out and in, and its answer to an opt-out.

        Scope: `settings:read`
      tags:
      - consent-settings
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConsentSettings'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
    patch:
      operationId: consent_settings_partial_update
      description: |-
        Change the keys given.

        Scope: `settings:write`
      tags:
      - consent-settings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedConsentSettingsRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConsentSettings'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/contacts/:
    get:
      operationId: contacts_list
      description: |-
        The workspace's contacts.

        Scope: `contacts:read`
      parameters:
      - in: query
        name: changed_since
        schema:
          type: string
          format: date-time
        description: Details or consent changed since
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: grade
        schema:
          type: string
          enum:
          - active
          - cooling
          - never
          - new
          - quiet
        description: |-
          Engagement

          * `active` - Active
          * `cooling` - Cooling off
          * `quiet` - Gone quiet
          * `never` - Never responded
          * `new` - Too early to say
      - in: query
        name: has_field
        schema:
          type: string
        description: Has a value for the field
      - in: query
        name: marketing
        schema:
          type: string
          enum:
          - blocked
          - none
          - opted_in
          - opted_out
          - retired
          - review
          - test_number
        description: |-
          Marketing

          * `opted_in` - Opted in
          * `none` - No opt-in
          * `opted_out` - Opted out
          * `review` - May have opted out
          * `blocked` - Blocked
          * `retired` - Retired
          * `test_number` - Staff test number
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: phone
        schema:
          type: string
      - in: query
        name: search
        schema:
          type: string
        description: Name or number
      - in: query
        name: source
        schema:
          type: integer
        description: List
      - in: query
        name: tag
        schema:
          type: string
        description: Tag
      tags:
      - contacts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedContactList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
    post:
      operationId: contacts_create
      description: |-
        Add or update by phone. Tags are added and fields merged. It never undoes an opt-out.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - contacts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ContactInputRequest'
            examples:
              A customer who opted in:
                value:
                  phone: '+919800000001'
                  name: Sample Customer
                  tags:
                  - vip
                  fields:
                    City: Pune
                  source: Web shop
                  opt_in:
                    source: Tick box at checkout
                    at: '2026-11-02T10:15:00+05:30'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/contacts/{id}/:
    get:
      operationId: contacts_retrieve
      description: |-
        One contact.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      tags:
      - contacts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
    patch:
      operationId: contacts_partial_update
      description: |-
        Change the keys given. Here `tags` replaces their tags, and a blank erases.

        Scope: `contacts:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      tags:
      - contacts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedContactEditRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
    delete:
      operationId: contacts_destroy
      description: |-
        Erase them, with their messages. Their opt-out and holds are kept.

        Scope: `contacts:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      tags:
      - contacts
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/contacts/{id}/block/:
    post:
      operationId: contacts_block_create
      description: |-
        Stop messages of every kind.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      tags:
      - contacts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/contacts/{id}/bring-back/:
    post:
      operationId: contacts_bring_back_create
      description: |-
        Undo their retiring.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      tags:
      - contacts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/contacts/{id}/forget-number/:
    post:
      operationId: contacts_forget_number_create
      description: |-
        One of their other numbers is not theirs any more.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      tags:
      - contacts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OtherNumberRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/contacts/{id}/merge/:
    post:
      operationId: contacts_merge_create
      description: |-
        This contact's details win, except that the stricter consent does. The other's history joins it.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      tags:
      - contacts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MergeRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Merged'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/contacts/{id}/opt-out/:
    post:
      operationId: contacts_opt_out_create
      description: |-
        Opt them out of marketing. Only they can undo it.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      tags:
      - contacts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/contacts/{id}/other-numbers/:
    get:
      operationId: contacts_other_numbers_retrieve
      description: |-
        The numbers that they had before a move or a merge.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      tags:
      - contacts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OtherNumbers'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/contacts/{id}/reach/:
    get:
      operationId: contacts_reach_retrieve
      description: |-
        May they get marketing, an order update or a reply now, from each number? If not, why, and until when.

        Scope: `messages:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      tags:
      - contacts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReachByNumber'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
  /api/v1/contacts/{id}/retire/:
    post:
      operationId: contacts_retire_create
      description: |-
        Take them off marketing, until they write or are brought back.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      tags:
      - contacts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/contacts/{id}/test-number/:
    post:
      operationId: contacts_test_number_create
      description: |-
        Make them a staff test number, or an ordinary contact again. Needs `contacts:write` too.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      tags:
      - contacts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TestNumberRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/contacts/{id}/timeline/:
    get:
      operationId: contacts_timeline_retrieve
      description: |-
        Their messages, replies, orders, consent, lists and notes, newest first: the kinds that the key may read.

        Scope: `messages:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      - in: query
        name: page
        schema:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 1
      - in: query
        name: page_size
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 100
      tags:
      - contacts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ContactTimeline'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
  /api/v1/contacts/{id}/unblock/:
    post:
      operationId: contacts_unblock_create
      description: |-
        Allow messages again. An opt-out still holds.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this contact.
        required: true
      tags:
      - contacts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/contacts/bulk/:
    post:
      operationId: contacts_bulk_create
      description: |-
        Add or update up to 1,000, in order. A row that is refused does not stop the others.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - contacts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BulkUpsertRequest'
            examples:
              Two customers:
                value:
                  contacts:
                  - phone: '+919800000001'
                    opt_in:
                      source: Tick box at checkout
                      at: '2026-11-02T10:15:00+05:30'
                  - phone: '+919800000002'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BulkResults'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/contacts/export/:
    get:
      operationId: contacts_export_retrieve
      description: |-
        Everyone who matches the filters, as a file that imports again unchanged.

        Scope: `contacts:read`
      parameters:
      - in: query
        name: changed_since
        schema:
          type: string
          format: date-time
        description: Details or consent changed since
      - in: query
        name: grade
        schema:
          type: string
          enum:
          - active
          - cooling
          - never
          - new
          - quiet
        description: |-
          Engagement

          * `active` - Active
          * `cooling` - Cooling off
          * `quiet` - Gone quiet
          * `never` - Never responded
          * `new` - Too early to say
      - in: query
        name: has_field
        schema:
          type: string
        description: Has a value for the field
      - in: query
        name: marketing
        schema:
          type: string
          enum:
          - blocked
          - none
          - opted_in
          - opted_out
          - retired
          - review
          - test_number
        description: |-
          Marketing

          * `opted_in` - Opted in
          * `none` - No opt-in
          * `opted_out` - Opted out
          * `review` - May have opted out
          * `blocked` - Blocked
          * `retired` - Retired
          * `test_number` - Staff test number
      - in: query
        name: phone
        schema:
          type: string
      - in: query
        name: search
        schema:
          type: string
        description: Name or number
      - in: query
        name: source
        schema:
          type: integer
        description: List
      - in: query
        name: tag
        schema:
          type: string
        description: Tag
      tags:
      - contacts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/conversations/:
    get:
      operationId: conversations_list
      description: |-
        The workspace's conversations.

        Scope: `messages:read`
      parameters:
      - in: query
        name: assignee
        schema:
          type: string
          format: email
          minLength: 1
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: folder
        schema:
          type: string
          minLength: 1
        description: open, unread, unassigned, needs_person or closed.
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: phone
        schema:
          type: string
          minLength: 1
          maxLength: 200
      - in: query
        name: search
        schema:
          type: string
          minLength: 1
          maxLength: 200
      tags:
      - conversations
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedConversationList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
    post:
      operationId: conversations_create
      description: |-
        Find or begin a contact's conversation with a number. That opens no window.

        Scope: `messages:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - conversations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewConversationRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Conversation'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:write
  /api/v1/conversations/{id}/:
    get:
      operationId: conversations_retrieve
      description: |-
        One conversation.

        Scope: `messages:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this conversation.
        required: true
      tags:
      - conversations
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Conversation'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
    patch:
      operationId: conversations_partial_update
      description: |-
        Change the keys given of one conversation.

        Scope: `messages:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this conversation.
        required: true
      tags:
      - conversations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedConversationChangeRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Conversation'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:write
  /api/v1/conversations/{id}/fetch-files/:
    post:
      operationId: conversations_fetch_files_create
      description: |-
        Try again now for their files that could not be fetched, and that Meta still keeps.

        Scope: `messages:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this conversation.
        required: true
      tags:
      - conversations
      security:
      - apiKey: []
      responses:
        '202':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:write
  /api/v1/conversations/{id}/notes/:
    post:
      operationId: conversations_notes_create
      description: |-
        Add a note for colleagues. The customer never sees it.

        Scope: `messages:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this conversation.
        required: true
      tags:
      - conversations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PrivateNoteRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PrivateNote'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:write
  /api/v1/conversations/{id}/reply/:
    post:
      operationId: conversations_reply_create
      description: |-
        Answer as an agent would. Outside the window, anything but a template is refused.

        Scope: `messages:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this conversation.
        required: true
      tags:
      - conversations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ConversationReplyRequest'
      security:
      - apiKey: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:write
  /api/v1/conversations/{id}/thread/:
    get:
      operationId: conversations_thread_retrieve
      description: |-
        Messages both ways and notes, newest first.

        Scope: `messages:read`
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this conversation.
        required: true
      - in: query
        name: page_size
        schema:
          type: integer
          minimum: 1
          default: 100
        description: Up to 500.
      tags:
      - conversations
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Thread'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
  /api/v1/copies/:
    post:
      operationId: copies_create
      description: |-
        Copy from this key's workspace to another. Both keys need full access.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - copies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CopyOrderRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Copies'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/deliveries/:
    get:
      operationId: deliveries_list
      description: |-
        Each message's latest attempt. The id of an earlier attempt leads to the latest too.

        Scope: `messages:read`
      parameters:
      - in: query
        name: batch
        schema:
          type: number
      - in: query
        name: campaign
        schema:
          type: string
        description: Campaign id
      - in: query
        name: changed_since
        schema:
          type: string
          format: date-time
        description: Changed since
      - in: query
        name: channel
        schema:
          type: number
      - in: query
        name: contact
        schema:
          type: number
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: error_code
        schema:
          type: integer
        description: Meta's error code
      - in: query
        name: milestone
        schema:
          type: string
          enum:
          - clicked
          - opted_out
          - replied
          - sent
          - tapped
        description: |-
          * `sent` - Sent
          * `replied` - Replied
          * `tapped` - Tapped a button
          * `clicked` - Clicked a link
          * `opted_out` - Opted out
      - in: query
        name: no_source
        schema:
          type: boolean
        description: On no list
      - in: query
        name: outcome
        schema:
          type: string
          enum:
          - capped
          - failed
          - left_out
          - pending
          - received
          - unreachable
        description: |-
          Result

          * `received` - Delivered
          * `capped` - Capped by Meta
          * `unreachable` - Unreachable
          * `failed` - Failed
          * `left_out` - Left out
          * `pending` - On the way
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: phone
        schema:
          type: string
        description: Phone number
      - in: query
        name: reason_code
        schema:
          type: string
        description: The gate's reason
      - in: query
        name: sent_before
        schema:
          type: string
          format: date-time
        description: Sent before
      - in: query
        name: sent_since
        schema:
          type: string
          format: date-time
        description: Sent since
      - in: query
        name: since
        schema:
          type: string
          format: date-time
        description: Queued since
      - in: query
        name: source
        schema:
          type: string
        description: List
      - in: query
        name: status
        schema:
          type: string
          x-spec-enum-id: 4b4c17474a46c617
          enum:
          - accepted
          - cancelled
          - delivered
          - failed
          - queued
          - read
          - sending
          - sent
          - suppressed
          - unknown
        description: |-
          * `queued` - Queued
          * `sending` - Sending
          * `accepted` - Accepted
          * `sent` - Sent
          * `delivered` - Delivered
          * `read` - Read
          * `failed` - Failed
          * `unknown` - Unknown
          * `suppressed` - Suppressed
          * `cancelled` - Cancelled
      - in: query
        name: template
        schema:
          type: number
      tags:
      - deliveries
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDeliveryList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
  /api/v1/deliveries/{id}/:
    get:
      operationId: deliveries_retrieve
      description: |-
        Each message's latest attempt. The id of an earlier attempt leads to the latest too.

        Scope: `messages:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this delivery.
        required: true
      tags:
      - deliveries
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
  /api/v1/deliveries/export/:
    get:
      operationId: deliveries_export_retrieve
      description: |-
        All that match the filters, as CSV.

        Scope: `messages:read`
      parameters:
      - in: query
        name: batch
        schema:
          type: number
      - in: query
        name: campaign
        schema:
          type: string
        description: Campaign id
      - in: query
        name: changed_since
        schema:
          type: string
          format: date-time
        description: Changed since
      - in: query
        name: channel
        schema:
          type: number
      - in: query
        name: contact
        schema:
          type: number
      - in: query
        name: error_code
        schema:
          type: integer
        description: Meta's error code
      - in: query
        name: milestone
        schema:
          type: string
          enum:
          - clicked
          - opted_out
          - replied
          - sent
          - tapped
        description: |-
          * `sent` - Sent
          * `replied` - Replied
          * `tapped` - Tapped a button
          * `clicked` - Clicked a link
          * `opted_out` - Opted out
      - in: query
        name: no_source
        schema:
          type: boolean
        description: On no list
      - in: query
        name: outcome
        schema:
          type: string
          enum:
          - capped
          - failed
          - left_out
          - pending
          - received
          - unreachable
        description: |-
          Result

          * `received` - Delivered
          * `capped` - Capped by Meta
          * `unreachable` - Unreachable
          * `failed` - Failed
          * `left_out` - Left out
          * `pending` - On the way
      - in: query
        name: phone
        schema:
          type: string
        description: Phone number
      - in: query
        name: reason_code
        schema:
          type: string
        description: The gate's reason
      - in: query
        name: sent_before
        schema:
          type: string
          format: date-time
        description: Sent before
      - in: query
        name: sent_since
        schema:
          type: string
          format: date-time
        description: Sent since
      - in: query
        name: since
        schema:
          type: string
          format: date-time
        description: Queued since
      - in: query
        name: source
        schema:
          type: string
        description: List
      - in: query
        name: status
        schema:
          type: string
          x-spec-enum-id: 4b4c17474a46c617
          enum:
          - accepted
          - cancelled
          - delivered
          - failed
          - queued
          - read
          - sending
          - sent
          - suppressed
          - unknown
        description: |-
          * `queued` - Queued
          * `sending` - Sending
          * `accepted` - Accepted
          * `sent` - Sent
          * `delivered` - Delivered
          * `read` - Read
          * `failed` - Failed
          * `unknown` - Unknown
          * `suppressed` - Suppressed
          * `cancelled` - Cancelled
      - in: query
        name: template
        schema:
          type: number
      tags:
      - deliveries
      security:
      - apiKey: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
  /api/v1/diagnosis/:
    get:
      operationId: diagnosis_list
      description: |-
        Why messages are failing.

        Scope: `messages:read`
      parameters:
      - in: query
        name: days
        schema:
          type: integer
          maximum: 365
          minimum: 1
          default: 7
      tags:
      - diagnosis
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Diagnosis'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
  /api/v1/enrolments/:
    get:
      operationId: enrolments_list
      description: |-
        The workspace's enrolments.

        Scope: `automations:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: exit
        schema:
          type: string
          x-spec-enum-id: 28b4033d8623367c
          enum:
          - condition
          - deleted
          - merged
          - opted_out
          - ordered
          - removed
          - replied
          - stopped
        description: |-
          * `replied` - Replied
          * `ordered` - Ordered
          * `opted_out` - Opted out
          * `condition` - Did not meet a step's condition
          * `removed` - Removed by your team
          * `merged` - Merged with a contact who had joined too
          * `deleted` - Contact deleted
          * `stopped` - The sequence was stopped
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: phone
        schema:
          type: string
        description: Phone number
      - in: query
        name: result
        schema:
          type: string
          enum:
          - broken
          - condition
          - stale
          - taken
        description: |-
          * `taken` - Done
          * `condition` - Skipped: condition not met
          * `broken` - Skipped: its condition needed editing
          * `stale` - Dropped: too late after a pause or downtime
      - in: query
        name: sequence
        schema:
          type: number
      - in: query
        name: state
        schema:
          type: string
          enum:
          - finished
          - held
          - left
          - sending
          - under_way
          - waiting
        description: |-
          Where they are

          * `under_way` - In it now
          * `waiting` - Waiting for the step
          * `sending` - Message on its way
          * `held` - Waiting for a hold to end
          * `finished` - Finished
          * `left` - Left early
      - in: query
        name: step
        schema:
          type: integer
        description: The step that they are at, or that `result` is about
      tags:
      - enrolments
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedEnrolmentList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
  /api/v1/enrolments/{id}/remove/:
    post:
      operationId: enrolments_remove_create
      description: |-
        Take this person out of the sequence.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this enrolment.
        required: true
      tags:
      - enrolments
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Enrolment'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/error-codes/:
    get:
      operationId: error_codes_list
      description: |-
        Meta's error codes in plain words, with what Wellsent does about each.

        Scope: `messages:read`
      parameters:
      - in: query
        name: q
        schema:
          type: string
          default: ''
          maxLength: 500
        description: A code, its start, words, or Meta's whole message.
      tags:
      - error-codes
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ErrorCodes'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
  /api/v1/events/:
    post:
      operationId: events_create
      description: |-
        Start the rules that wait for this name. A repeat of its `external_id` answers 200, and starts nothing.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - events
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PostedEventRequest'
            examples:
              Something in your own system:
                value:
                  name: back_in_stock
                  phone: '+919800000001'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PostedEvent'
          description: ''
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PostedEvent'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/fields/:
    get:
      operationId: fields_list
      description: |-
        The workspace's field definitions.

        Scope: `contacts:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - fields
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedContactFieldList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
    post:
      operationId: fields_create
      description: |-
        Add a field for contacts.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - fields
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewFieldRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ContactField'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/fields/{id}/:
    patch:
      operationId: fields_partial_update
      description: |-
        Rename it.

        Scope: `contacts:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this field definition.
        required: true
      tags:
      - fields
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedFieldNameRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ContactField'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
    delete:
      operationId: fields_destroy
      description: |-
        Delete it, with every contact's value.

        Scope: `contacts:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this field definition.
        required: true
      tags:
      - fields
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/fields/{id}/retype/:
    post:
      operationId: fields_retype_create
      description: |-
        Change its type. Refused if more values than `may_lose` would not convert.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this field definition.
        required: true
      tags:
      - fields
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RetypeRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ContactField'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/fields/{id}/retyping/:
    get:
      operationId: fields_retyping_retrieve
      description: |-
        What a change of type would do to the values.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this field definition.
        required: true
      - in: query
        name: type
        schema:
          enum:
          - text
          - number
          - date
          - boolean
          type: string
          x-spec-enum-id: 1feb444833fb7623
          minLength: 1
        description: |-
          * `text` - Text
          * `number` - Number
          * `date` - Date
          * `boolean` - Yes or no
        required: true
      tags:
      - fields
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Retyping'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/files/:
    post:
      operationId: files_create
      description: |-
        Store a file to send. One that nothing uses is deleted after 30 days.

        Scope: `messages:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - files
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewFileRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredFile'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:write
  /api/v1/files/{id}/:
    get:
      operationId: files_retrieve
      description: |-
        One file.

        Scope: `messages:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this file.
        required: true
      tags:
      - files
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredFile'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
  /api/v1/files/{id}/content/:
    get:
      operationId: files_content_retrieve
      description: |-
        The file's bytes.

        Scope: `messages:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this file.
        required: true
      tags:
      - files
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
            '*/*':
              schema:
                type: string
                format: binary
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
  /api/v1/held-work/:
    get:
      operationId: held_work_retrieve
      description: |-
        What a restore from a backup holds, besides the campaigns and sequences that it paused.

        Scope: `settings:read`
      tags:
      - held-work
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HeldWork'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
  /api/v1/held-work/cancel/:
    post:
      operationId: held_work_cancel_create
      description: |-
        Answers with what was cancelled.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - held-work
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HeldWork'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/held-work/release/:
    post:
      operationId: held_work_release_create
      description: |-
        Let it go, though some may have gone since the backup. Answers with what was released.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - held-work
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HeldWork'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/imports/:
    get:
      operationId: imports_list
      description: |-
        The workspace's imports.

        Scope: `contacts:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - imports
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedImportSummaryList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
    post:
      operationId: imports_create
      description: |-
        Import a file of contacts in the background. Its columns are detected.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - imports
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/UploadRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Import'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/imports/{id}/:
    get:
      operationId: imports_retrieve
      description: |-
        One import.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this import.
        required: true
      tags:
      - imports
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Import'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
    delete:
      operationId: imports_destroy
      description: |-
        Discard a preview. An import that has begun is undone instead.

        Scope: `contacts:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this import.
        required: true
      tags:
      - imports
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/imports/{id}/accept/:
    post:
      operationId: imports_accept_create
      description: |-
        Import it as previewed.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this import.
        required: true
      tags:
      - imports
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Import'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/imports/{id}/preview/:
    get:
      operationId: imports_preview_retrieve
      description: |-
        What each column was taken to hold. The import's own counts forecast the result.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this import.
        required: true
      tags:
      - imports
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/imports/{id}/rejected/:
    get:
      operationId: imports_rejected_retrieve
      description: |-
        Every rejected row, as a file to correct and import.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this import.
        required: true
      tags:
      - imports
      security:
      - apiKey: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/imports/{id}/revise/:
    post:
      operationId: imports_revise_create
      description: |-
        Change the list's details, or what some columns hold. The rows are then checked again.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this import.
        required: true
      tags:
      - imports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RevisionRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Import'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/imports/{id}/undo/:
    post:
      operationId: imports_undo_create
      description: |-
        Take the import back, in the background. Its `stage` ends as `undone`.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this import.
        required: true
      tags:
      - imports
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Import'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/imports/{id}/warnings/:
    get:
      operationId: imports_warnings_retrieve
      description: |-
        Every warning, as CSV.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this import.
        required: true
      tags:
      - imports
      security:
      - apiKey: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/incidents/:
    get:
      operationId: incidents_list
      description: |-
        The workspace's incidents.

        Scope: `settings:read`
      parameters:
      - in: query
        name: channel
        schema:
          type: number
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: open
        schema:
          type: boolean
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - incidents
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedIncidentList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
  /api/v1/incidents/{id}/:
    get:
      operationId: incidents_retrieve
      description: |-
        One incident.

        Scope: `settings:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this incident.
        required: true
      tags:
      - incidents
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Incident'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
  /api/v1/incidents/{id}/causes/:
    get:
      operationId: incidents_causes_retrieve
      description: |-
        What most likely made people block or report, the likeliest first. Meta does not say.

        Scope: `settings:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this incident.
        required: true
      tags:
      - incidents
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IncidentCauses'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
  /api/v1/incidents/{id}/contacts/:
    get:
      operationId: incidents_contacts_list
      description: |-
        Those in one of its cuts.

        Scope: `contacts:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: cut
        schema:
          type: string
          minLength: 1
        required: true
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this incident.
        required: true
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - incidents
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedContactList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/incidents/{id}/cuts/:
    get:
      operationId: incidents_cuts_retrieve
      description: |-
        The groups that might be cut before a restart. `bulk-actions/` retires or deletes one.

        Scope: `settings:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this incident.
        required: true
      tags:
      - incidents
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cuts'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
  /api/v1/incidents/{id}/end/:
    post:
      operationId: incidents_end_create
      description: |-
        Let the number send as usual. Campaigns that the hold kept back become paused.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this incident.
        required: true
      tags:
      - incidents
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/IncidentEndRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Incident'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/incidents/{id}/export/:
    get:
      operationId: incidents_export_retrieve
      description: |-
        The messages that failed with 131048, as CSV.

        Scope: `messages:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this incident.
        required: true
      tags:
      - incidents
      security:
      - apiKey: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
  /api/v1/incidents/{id}/hold/:
    post:
      operationId: incidents_hold_create
      description: |-
        Hold the number, in a workspace that has turned the automatic hold off.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this incident.
        required: true
      tags:
      - incidents
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Incident'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/incidents/{id}/recovery/:
    get:
      operationId: incidents_recovery_retrieve
      description: |-
        What a restart could send, and how each of its days has gone.

        Scope: `settings:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this incident.
        required: true
      tags:
      - incidents
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Recovery'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
  /api/v1/incidents/{id}/restart/:
    post:
      operationId: incidents_restart_create
      description: |-
        Begin to send again within a small daily allowance, or add to a restart. Needs `campaigns:write` too.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this incident.
        required: true
      tags:
      - incidents
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RestartRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Incident'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/invitations/:
    get:
      operationId: invitations_list
      description: |-
        The workspace's invitations.

        Scope: `full access`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - invitations
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedInvitationList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
    post:
      operationId: invitations_create
      description: |-
        Invite somebody, with any role but owner. Revoking this key withdraws the invitation.

        Scope: `full access`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - invitations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InvitationRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewInvitation'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
  /api/v1/invitations/{id}/:
    delete:
      operationId: invitations_destroy
      description: |-
        Its link stops working.

        Scope: `full access`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this invitation.
        required: true
      tags:
      - invitations
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
  /api/v1/members/:
    get:
      operationId: members_list
      description: |-
        The workspace's memberships.

        Scope: `full access`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - members
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedMemberList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
  /api/v1/members/{id}/:
    patch:
      operationId: members_partial_update
      description: |-
        Change their role. A key has an admin's rights, so it can neither appoint nor change an owner.

        Scope: `full access`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this membership.
        required: true
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedRoleRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
    delete:
      operationId: members_destroy
      description: |-
        Remove a member who is not an owner.

        Scope: `full access`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this membership.
        required: true
      tags:
      - members
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
  /api/v1/messages/:
    post:
      operationId: messages_create
      description: |-
        Queue one message. The answer does not wait for Meta.

        Scope: `messages:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - messages
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MessageRequest'
            examples:
              An order update:
                value:
                  channel: '1'
                  to: '+919800000001'
                  template: order_update
                  language: en_US
                  variables:
                    '1':
                      field: first_name
                      fallback: there
                    '2': '#2041'
              A reply, within 24 hours of their message:
                value:
                  channel: '1'
                  to: '+919800000001'
                  text: It ships today.
        required: true
      security:
      - apiKey: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:write
  /api/v1/messages/dry-run/:
    post:
      operationId: messages_dry_run_create
      description: |-
        May I message this person? The gate's answer for this very message. Nothing is sent or stored.

        Scope: `messages:read`
      tags:
      - messages
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MessageRequest'
            examples:
              An order update:
                value:
                  channel: '1'
                  to: '+919800000001'
                  template: order_update
                  language: en_US
                  variables:
                    '1':
                      field: first_name
                      fallback: there
                    '2': '#2041'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DryRun'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
  /api/v1/notes/:
    get:
      operationId: notes_list
      description: |-
        The workspace's notes.

        Scope: `contacts:read`
      parameters:
      - in: query
        name: contact
        schema:
          type: number
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: since
        schema:
          type: string
          format: date-time
        description: Written since
      tags:
      - notes
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedContactNoteList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
    post:
      operationId: notes_create
      description: |-
        Write a note about a contact, who never sees it.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - notes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewContactNoteRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ContactNote'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/notes/{id}/:
    delete:
      operationId: notes_destroy
      description: |-
        Delete a note, whoever wrote it.

        Scope: `contacts:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this note.
        required: true
      tags:
      - notes
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/opt-out-lists/:
    post:
      operationId: opt_out_lists_create
      description: |-
        Count a file of opt-outs in the background. Once its status is `preview`, confirm it.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - opt-out-lists
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/OptOutUploadRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OptOutList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/opt-out-lists/{id}/:
    get:
      operationId: opt_out_lists_retrieve
      description: |-
        One opt out list.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this opt out list.
        required: true
      tags:
      - opt-out-lists
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OptOutList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
    delete:
      operationId: opt_out_lists_destroy
      description: |-
        Discard a list that has not been confirmed.

        Scope: `contacts:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this opt out list.
        required: true
      tags:
      - opt-out-lists
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/opt-out-lists/{id}/confirm/:
    post:
      operationId: opt_out_lists_confirm_create
      description: |-
        Opt them all out, in the background. This cannot be undone.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this opt out list.
        required: true
      tags:
      - opt-out-lists
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OptOutList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/opt-out-lists/{id}/rejected/:
    get:
      operationId: opt_out_lists_rejected_retrieve
      description: |-
        Every rejected row, as a file to correct and upload.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this opt out list.
        required: true
      tags:
      - opt-out-lists
      security:
      - apiKey: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/opt-outs/:
    post:
      operationId: opt_outs_create
      description: |-
        Opt a number out of marketing. It need not be a contact, and does not become one.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - opt-outs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OptOutRequest'
            examples:
              An unsubscribe elsewhere:
                value:
                  phone: '+919800000001'
                  evidence: Turned offers off in their account
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OptOut'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/orders/:
    get:
      operationId: orders_list
      description: |-
        The workspace's orders.

        Scope: `orders:read`
      parameters:
      - in: query
        name: changed_since
        schema:
          type: string
          format: date-time
        description: Changed since
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: external_id
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: phone
        schema:
          type: string
      tags:
      - orders
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedOrderList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:read
    post:
      operationId: orders_create
      description: |-
        Add or update by `external_id`. What is left out stays; `lines` replaces the earlier ones.

        Scope: `orders:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - orders
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OrderRequest'
            examples:
              A new order:
                value:
                  external_id: '2041'
                  number: '#2041'
                  phone: '+919800000001'
                  total: '1499.00'
                  currency: INR
                  lines:
                  - product: Cotton shirt
                    category: Shirts
                    quantity: 1
                    price: '1499.00'
              Its cancellation:
                value:
                  external_id: '2041'
                  cancelled: true
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Order'
          description: ''
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Order'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:write
  /api/v1/orders/{id}/:
    get:
      operationId: orders_retrieve
      description: |-
        One order.

        Scope: `orders:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this order.
        required: true
      tags:
      - orders
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Order'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:read
  /api/v1/overview/:
    get:
      operationId: overview_retrieve
      description: |-
        What the home page shows.

        Scope: `campaigns:read`
      parameters:
      - in: query
        name: days
        schema:
          type: integer
          maximum: 90
          minimum: 1
          default: 30
      tags:
      - overview
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Overview'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
  /api/v1/rate-cards/:
    get:
      operationId: rate_cards_list
      description: |-
        The workspace's rate cards.

        Scope: `settings:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - rate-cards
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRateCardList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
    post:
      operationId: rate_cards_create
      description: |-
        Add one to the workspace's rate cards.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - rate-cards
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RateCardRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RateCard'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/rate-cards/{id}/:
    get:
      operationId: rate_cards_retrieve
      description: |-
        One rate card.

        Scope: `settings:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this rate card.
        required: true
      tags:
      - rate-cards
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RateCard'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
    patch:
      operationId: rate_cards_partial_update
      description: |-
        `rates` replaces all of the card's prices.

        Scope: `settings:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this rate card.
        required: true
      tags:
      - rate-cards
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedRateCardRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RateCard'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
    delete:
      operationId: rate_cards_destroy
      description: |-
        Delete one rate card.

        Scope: `settings:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this rate card.
        required: true
      tags:
      - rate-cards
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/rate-cards/published/:
    get:
      operationId: rate_cards_published_retrieve
      description: |-
        The cards that come with Wellsent. The workspace's own are laid over them.

        Scope: `settings:read`
      tags:
      - rate-cards
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PublishedCards'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
  /api/v1/report/:
    get:
      operationId: report_retrieve
      description: |-
        For a campaign, a batch or a range of days.

        Scope: `campaigns:read`
      parameters:
      - in: query
        name: batch
        schema:
          type: string
        description: A campaign's, a sequence step's or a rule's.
      - in: query
        name: by
        schema:
          enum:
          - segment
          - source
          - country
          - template
          - reason
          - category
          - channel
          - kind
          - sender
          type: string
          x-spec-enum-id: 35c7d801289167ab
          default: reason
          minLength: 1
        description: |-
          * `segment` - segment
          * `source` - source
          * `country` - country
          * `template` - template
          * `reason` - reason
          * `category` - category
          * `channel` - channel
          * `kind` - kind
          * `sender` - sender
      - in: query
        name: campaign
        schema:
          type: string
        description: One that has been launched.
      - in: query
        name: category
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: channel
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: country
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: figure
        schema:
          enum:
          - messages
          - sent
          - delivered
          - read
          - replied
          - tapped
          - clicked
          - opted_out
          - marketing_sent
          - capped
          - unreachable
          - failed
          - left_out
          - pending
          - charged
          - spared
          - orders
          type: string
          x-spec-enum-id: 1cc049e2c41d2a06
          default: messages
          minLength: 1
        description: |-
          Only the rows behind this figure.

          * `messages` - messages
          * `sent` - sent
          * `delivered` - delivered
          * `read` - read
          * `replied` - replied
          * `tapped` - tapped
          * `clicked` - clicked
          * `opted_out` - opted_out
          * `marketing_sent` - marketing_sent
          * `capped` - capped
          * `unreachable` - unreachable
          * `failed` - failed
          * `left_out` - left_out
          * `pending` - pending
          * `charged` - charged
          * `spared` - spared
          * `orders` - orders
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: Sent or left out from this day, in the workspace's zone.
      - in: query
        name: kind
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: Up to and including this day.
      - in: query
        name: reason
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: segment
        schema:
          type: string
        description: Only people who are in it now.
      - in: query
        name: sender
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: since
        schema:
          type: string
          format: date-time
        description: When what `figure` counts happened.
      - in: query
        name: source
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: template
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: until
        schema:
          type: string
          format: date-time
        description: Not included.
      - in: query
        name: window
        schema:
          type: integer
          maximum: 90
          minimum: 1
          default: 7
        description: Days after delivery in which an order counts.
      tags:
      - report
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Report'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
  /api/v1/report/export/:
    get:
      operationId: report_export_retrieve
      description: |-
        The messages behind a figure, each with its cost; or for `orders`, the orders.

        Scope: `contacts:read`
      parameters:
      - in: query
        name: batch
        schema:
          type: string
        description: A campaign's, a sequence step's or a rule's.
      - in: query
        name: campaign
        schema:
          type: string
        description: One that has been launched.
      - in: query
        name: category
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: channel
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: country
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: figure
        schema:
          enum:
          - messages
          - sent
          - delivered
          - read
          - replied
          - tapped
          - clicked
          - opted_out
          - marketing_sent
          - capped
          - unreachable
          - failed
          - left_out
          - pending
          - charged
          - spared
          - orders
          type: string
          x-spec-enum-id: 1cc049e2c41d2a06
          default: messages
          minLength: 1
        description: |-
          Only the rows behind this figure.

          * `messages` - messages
          * `sent` - sent
          * `delivered` - delivered
          * `read` - read
          * `replied` - replied
          * `tapped` - tapped
          * `clicked` - clicked
          * `opted_out` - opted_out
          * `marketing_sent` - marketing_sent
          * `capped` - capped
          * `unreachable` - unreachable
          * `failed` - failed
          * `left_out` - left_out
          * `pending` - pending
          * `charged` - charged
          * `spared` - spared
          * `orders` - orders
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: Sent or left out from this day, in the workspace's zone.
      - in: query
        name: kind
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: Up to and including this day.
      - in: query
        name: reason
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: segment
        schema:
          type: string
        description: Only people who are in it now.
      - in: query
        name: sender
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: since
        schema:
          type: string
          format: date-time
        description: When what `figure` counts happened.
      - in: query
        name: source
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: template
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: until
        schema:
          type: string
          format: date-time
        description: Not included.
      - in: query
        name: window
        schema:
          type: integer
          maximum: 90
          minimum: 1
          default: 7
        description: Days after delivery in which an order counts.
      tags:
      - report
      security:
      - apiKey: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/report/timeline/:
    get:
      operationId: report_timeline_retrieve
      description: |-
        The report's figures over time.

        Scope: `campaigns:read`
      parameters:
      - in: query
        name: batch
        schema:
          type: string
        description: A campaign's, a sequence step's or a rule's.
      - in: query
        name: campaign
        schema:
          type: string
        description: One that has been launched.
      - in: query
        name: category
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: channel
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: country
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: figure
        schema:
          enum:
          - messages
          - sent
          - delivered
          - read
          - replied
          - tapped
          - clicked
          - opted_out
          - marketing_sent
          - capped
          - unreachable
          - failed
          - left_out
          - pending
          - charged
          - spared
          - orders
          type: string
          x-spec-enum-id: 1cc049e2c41d2a06
          default: messages
          minLength: 1
        description: |-
          Only the rows behind this figure.

          * `messages` - messages
          * `sent` - sent
          * `delivered` - delivered
          * `read` - read
          * `replied` - replied
          * `tapped` - tapped
          * `clicked` - clicked
          * `opted_out` - opted_out
          * `marketing_sent` - marketing_sent
          * `capped` - capped
          * `unreachable` - unreachable
          * `failed` - failed
          * `left_out` - left_out
          * `pending` - pending
          * `charged` - charged
          * `spared` - spared
          * `orders` - orders
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: Sent or left out from this day, in the workspace's zone.
      - in: query
        name: kind
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: Up to and including this day.
      - in: query
        name: reason
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: segment
        schema:
          type: string
        description: Only people who are in it now.
      - in: query
        name: sender
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: since
        schema:
          type: string
          format: date-time
        description: When what `figure` counts happened.
      - in: query
        name: source
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: template
        schema:
          type: string
          minLength: 1
          maxLength: 40
        description: A `value` from the breakdown of this name.
      - in: query
        name: until
        schema:
          type: string
          format: date-time
        description: Not included.
      - in: query
        name: window
        schema:
          type: integer
          maximum: 90
          minimum: 1
          default: 7
        description: Days after delivery in which an order counts.
      tags:
      - report
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Timeline'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
  /api/v1/rules/:
    get:
      operationId: rules_list
      description: |-
        The workspace's rules.

        Scope: `automations:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - rules
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRuleList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
    post:
      operationId: rules_create
      description: |-
        It is live at once.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - rules
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RuleRequest'
            examples:
              An answer to a keyword:
                value:
                  name: Opening hours
                  when:
                    type: keyword
                    keywords:
                    - hours
                  then:
                  - type: send
                    channel: '1'
                    text: We are open from 10 to 8.
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CountedRule'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/rules/{id}/:
    get:
      operationId: rules_retrieve
      description: |-
        One rule.

        Scope: `automations:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this rule.
        required: true
      tags:
      - rules
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CountedRule'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
    patch:
      operationId: rules_partial_update
      description: |-
        `is_on` pauses it, or turns it on.

        Scope: `automations:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this rule.
        required: true
      tags:
      - rules
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedRuleRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CountedRule'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
    delete:
      operationId: rules_destroy
      description: |-
        Delete one rule.

        Scope: `automations:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this rule.
        required: true
      tags:
      - rules
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/rules/{id}/confirm/:
    post:
      operationId: rules_confirm_create
      description: |-
        Run it for the imported, backfilled and stale events. Refused unless `count` is how many they are.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this rule.
        required: true
      tags:
      - rules
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WaitingCountRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CountedRule'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/rules/{id}/dismiss/:
    post:
      operationId: rules_dismiss_create
      description: |-
        Do not run it for them.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this rule.
        required: true
      tags:
      - rules
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WaitingCountRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CountedRule'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/rules/{id}/dry-run/:
    get:
      operationId: rules_dry_run_retrieve
      description: |-
        Whom it would touch. Nothing is done.

        Scope: `automations:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this rule.
        required: true
      tags:
      - rules
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RuleDryRun'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
  /api/v1/rules/{id}/log/:
    get:
      operationId: rules_log_list
      description: |-
        Why it did or did not fire.

        Scope: `automations:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this rule.
        required: true
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: phone
        schema:
          type: string
      - in: query
        name: result
        schema:
          type: string
          enum:
          - broken
          - condition
          - dismissed
          - fired
          - lapsed
          - loop
          - no_opt_in
          - too_soon
          - unconfirmed
          - waiting
      tags:
      - rules
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRuleLogLineList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
  /api/v1/rules/dry-run/:
    post:
      operationId: rules_dry_run_unsaved
      description: |-
        Whom this rule would touch. It is not saved.

        Scope: `automations:read`
      tags:
      - rules
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RuleRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RuleDryRun'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
  /api/v1/rules/ready-made/:
    get:
      operationId: rules_ready_made_list
      description: |-
        Each can be posted to `rules/`.

        Scope: `automations:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - rules
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedReadyMadeRuleList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
  /api/v1/saved-replies/:
    get:
      operationId: saved_replies_list
      description: |-
        The workspace's saved replies.

        Scope: `messages:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - saved-replies
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSavedReplyList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
    post:
      operationId: saved_replies_create
      description: |-
        Add one to the workspace's saved replies.

        Scope: `messages:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - saved-replies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SavedReplyRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedReply'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:write
  /api/v1/saved-replies/{id}/:
    get:
      operationId: saved_replies_retrieve
      description: |-
        One saved reply.

        Scope: `messages:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this saved reply.
        required: true
      tags:
      - saved-replies
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedReply'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:read
    patch:
      operationId: saved_replies_partial_update
      description: |-
        Change the keys given of one saved reply.

        Scope: `messages:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this saved reply.
        required: true
      tags:
      - saved-replies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedSavedReplyRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedReply'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:write
    delete:
      operationId: saved_replies_destroy
      description: |-
        Delete one saved reply.

        Scope: `messages:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this saved reply.
        required: true
      tags:
      - saved-replies
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: messages:write
  /api/v1/segments/:
    get:
      operationId: segments_list
      description: |-
        The workspace's segments.

        Scope: `contacts:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - segments
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSegmentList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
    post:
      operationId: segments_create
      description: |-
        Add one to the workspace's segments.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - segments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SegmentRequest'
            examples:
              Those with a tag:
                value:
                  name: VIPs
                  definition:
                    match: all
                    conditions:
                    - type: tag
                      op: has
                      value: vip
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CountedSegment'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/segments/{id}/:
    get:
      operationId: segments_retrieve
      description: |-
        One segment.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this segment.
        required: true
      tags:
      - segments
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CountedSegment'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
    patch:
      operationId: segments_partial_update
      description: |-
        Change the keys given of one segment.

        Scope: `contacts:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this segment.
        required: true
      tags:
      - segments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedSegmentRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CountedSegment'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
    delete:
      operationId: segments_destroy
      description: |-
        Refused while a draft or an unfinished campaign uses it.

        Scope: `contacts:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this segment.
        required: true
      tags:
      - segments
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/segments/{id}/contacts/:
    get:
      operationId: segments_contacts_list
      description: |-
        Those in it now.

        Scope: `contacts:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this segment.
        required: true
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - segments
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedContactList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/segments/{id}/export/:
    get:
      operationId: segments_export_retrieve
      description: |-
        Those in it now, as CSV.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this segment.
        required: true
      tags:
      - segments
      security:
      - apiKey: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/sequence-steps/{id}/:
    patch:
      operationId: sequence_steps_partial_update
      description: |-
        Change the keys given of one step.

        Scope: `automations:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this step.
        required: true
      tags:
      - sequence-steps
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedPlacedStepRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SequenceStep'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
    delete:
      operationId: sequence_steps_destroy
      description: |-
        Delete one step.

        Scope: `automations:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this step.
        required: true
      tags:
      - sequence-steps
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/sequences/:
    get:
      operationId: sequences_list
      description: |-
        The workspace's sequences.

        Scope: `automations:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - sequences
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSequenceList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
    post:
      operationId: sequences_create
      description: |-
        Make a sequence. It is live at once, unless `draft` is true.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - sequences
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSequenceRequest'
            examples:
              One offer, an hour later:
                value:
                  name: Welcome
                  channel: '1'
                  steps:
                  - wait_seconds: 3600
                    template: '1'
                    variables:
                      '1':
                        field: first_name
                        fallback: there
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sequence'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/sequences/{id}/:
    get:
      operationId: sequences_retrieve
      description: |-
        One sequence.

        Scope: `automations:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this sequence.
        required: true
      tags:
      - sequences
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sequence'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
    patch:
      operationId: sequences_partial_update
      description: |-
        Change the keys given of one sequence.

        Scope: `automations:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this sequence.
        required: true
      tags:
      - sequences
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedSequenceSettingsRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sequence'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
    delete:
      operationId: sequences_destroy
      description: |-
        Only a draft.

        Scope: `automations:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this sequence.
        required: true
      tags:
      - sequences
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/sequences/{id}/confirm/:
    post:
      operationId: sequences_confirm_create
      description: |-
        Decide on those who were there already, or came in bulk.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this sequence.
        required: true
      tags:
      - sequences
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ConfirmNewcomersRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Enrolled'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/sequences/{id}/enrol/:
    post:
      operationId: sequences_enrol_create
      description: |-
        Start these people, or a segment, on it.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this sequence.
        required: true
      tags:
      - sequences
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EnrolRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Enrolled'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/sequences/{id}/lift-rules/:
    post:
      operationId: sequences_lift_rules_create
      description: |-
        Replace its exemptions from the sending rules.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this sequence.
        required: true
      tags:
      - sequences
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SequenceExemptionsRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sequence'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/sequences/{id}/pause/:
    post:
      operationId: sequences_pause_create
      description: |-
        Keep everybody at their step until it is turned on again.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this sequence.
        required: true
      tags:
      - sequences
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sequence'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/sequences/{id}/report/:
    get:
      operationId: sequences_report_retrieve
      description: |-
        How each step has done.

        Scope: `automations:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this sequence.
        required: true
      tags:
      - sequences
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SequenceReport'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:read
  /api/v1/sequences/{id}/steps/:
    post:
      operationId: sequences_steps_create
      description: |-
        Add a step.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this sequence.
        required: true
      tags:
      - sequences
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlacedStepRequest'
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SequenceStep'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/sequences/{id}/stop/:
    post:
      operationId: sequences_stop_create
      description: |-
        End it, for everybody who is in it.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this sequence.
        required: true
      tags:
      - sequences
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sequence'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/sequences/{id}/turn-on/:
    post:
      operationId: sequences_turn_on_create
      description: |-
        Start a draft, or carry on after a pause.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this sequence.
        required: true
      tags:
      - sequences
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sequence'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/sequences/ready-made/:
    post:
      operationId: sequences_ready_made_create
      description: |-
        Makes a draft.

        Scope: `automations:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - sequences
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReadyMadeSequenceRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sequence'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: automations:write
  /api/v1/shopify/data-requests/:
    get:
      operationId: shopify_data_requests_list
      description: |-
        The workspace's data requests.

        Scope: `orders:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - shopify
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedShopifyDataRequestList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:read
  /api/v1/shopify/data-requests/{id}/data/:
    get:
      operationId: shopify_data_requests_data_retrieve
      description: |-
        Everything held about the customer. The key must also read contacts and messages.

        Scope: `orders:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this data request.
        required: true
      tags:
      - shopify
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShopifyCustomerData'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:read
  /api/v1/shopify/events/:
    get:
      operationId: shopify_events_list
      description: |-
        The last 30 days' webhooks from Shopify.

        Scope: `orders:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: topic
        schema:
          type: string
      tags:
      - shopify
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedShopifyEventList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:read
  /api/v1/shopify/exports/:
    get:
      operationId: shopify_exports_list
      description: |-
        The workspace's exports.

        Scope: `orders:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - shopify
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedShopifyExportList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:read
    post:
      operationId: shopify_exports_create
      description: |-
        Load Shopify's export of customers, orders or products, in the background.

        Scope: `orders:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - shopify
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ShopifyUploadRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShopifyExport'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:write
  /api/v1/shopify/exports/{id}/:
    get:
      operationId: shopify_exports_retrieve
      description: |-
        One export.

        Scope: `orders:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this export.
        required: true
      tags:
      - shopify
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShopifyExport'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:read
  /api/v1/shopify/shops/:
    get:
      operationId: shopify_shops_list
      description: |-
        The workspace's Shopify shops.

        Scope: `orders:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - shopify
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedShopifyShopList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:read
    post:
      operationId: shopify_shops_create
      description: |-
        Connect the workspace's one shop.

        Scope: `orders:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - shopify
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ShopifyShopRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShopifyShop'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:write
  /api/v1/shopify/shops/{id}/:
    get:
      operationId: shopify_shops_retrieve
      description: |-
        One Shopify shop.

        Scope: `orders:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this Shopify shop.
        required: true
      tags:
      - shopify
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShopifyShop'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:read
    patch:
      operationId: shopify_shops_partial_update
      description: |-
        What is left out stays.

        Scope: `orders:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this Shopify shop.
        required: true
      tags:
      - shopify
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedShopifyShopRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShopifyShop'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:write
    delete:
      operationId: shopify_shops_destroy
      description: |-
        Disconnect it. Contacts and orders stay.

        Scope: `orders:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this Shopify shop.
        required: true
      tags:
      - shopify
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: orders:write
  /api/v1/sign-up-forms/:
    get:
      operationId: sign_up_forms_list
      description: |-
        The workspace's sign up forms.

        Scope: `contacts:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - sign-up-forms
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSignUpFormList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
    post:
      operationId: sign_up_forms_create
      description: |-
        Make a public page on which people opt in.

        Scope: `contacts:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - sign-up-forms
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignUpFormRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignUpForm'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/sign-up-forms/{id}/:
    get:
      operationId: sign_up_forms_retrieve
      description: |-
        One sign up form.

        Scope: `contacts:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this sign up form.
        required: true
      tags:
      - sign-up-forms
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignUpForm'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
    patch:
      operationId: sign_up_forms_partial_update
      description: |-
        Change the keys given. Close it with `is_open`.

        Scope: `contacts:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this sign up form.
        required: true
      tags:
      - sign-up-forms
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedSignUpFormRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignUpForm'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:write
  /api/v1/sources/:
    get:
      operationId: sources_list
      description: |-
        Each list, with what became of the people sent to from it.

        Scope: `contacts:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: since
        schema:
          type: string
          format: date-time
        description: Count messages sent from this time.
      - in: query
        name: until
        schema:
          type: string
          format: date-time
        description: Count messages sent before this time.
      tags:
      - sources
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSourceList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/sources/{id}/contacts/:
    get:
      operationId: sources_contacts_list
      description: |-
        Those behind one of the list's figures.

        Scope: `contacts:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: figure
        schema:
          enum:
          - contacts
          - opted_in
          - sent
          - delivered
          - read
          - replied
          - unreachable
          - capped
          - opted_out
          type: string
          x-spec-enum-id: 5e4a85b4a834d704
          default: contacts
          minLength: 1
        description: |-
          * `contacts` - contacts
          * `opted_in` - opted_in
          * `sent` - sent
          * `delivered` - delivered
          * `read` - read
          * `replied` - replied
          * `unreachable` - unreachable
          * `capped` - capped
          * `opted_out` - opted_out
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this source.
        required: true
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: since
        schema:
          type: string
          format: date-time
        description: Count messages sent from this time.
      tags:
      - sources
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedContactList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: contacts:read
  /api/v1/statement/:
    get:
      operationId: statement_retrieve
      description: |-
        What was sent in a period, and what it cost.

        Scope: `campaigns:read`
      parameters:
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: The first of this month, if left out.
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: Included. Today, if left out.
      - in: query
        name: window
        schema:
          type: integer
        description: Days after delivery in which an order counts.
      tags:
      - statement
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Statement'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
  /api/v1/template-drafts/:
    get:
      operationId: template_drafts_list
      description: |-
        The workspace's drafts.

        Scope: `campaigns:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - template-drafts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTemplateDraftList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
    post:
      operationId: template_drafts_create
      description: |-
        Save a draft, however unfinished. `review` says what Meta would refuse.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - template-drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTemplateDraftRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewedTemplateDraft'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/template-drafts/{id}/:
    get:
      operationId: template_drafts_retrieve
      description: |-
        One draft.

        Scope: `campaigns:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this draft.
        required: true
      tags:
      - template-drafts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewedTemplateDraft'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
    patch:
      operationId: template_drafts_partial_update
      description: |-
        Each key given replaces the draft's own.

        Scope: `campaigns:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this draft.
        required: true
      tags:
      - template-drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedTemplateDefinitionRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewedTemplateDraft'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
    delete:
      operationId: template_drafts_destroy
      description: |-
        Delete one draft.

        Scope: `campaigns:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this draft.
        required: true
      tags:
      - template-drafts
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/template-drafts/{id}/as-new/:
    post:
      operationId: template_drafts_as_new_create
      description: |-
        Turn an edit into a new template, so that the old one goes on sending during the review.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this draft.
        required: true
      tags:
      - template-drafts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewedTemplateDraft'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/template-drafts/{id}/submit/:
    post:
      operationId: template_drafts_submit_create
      description: |-
        Send it to Meta for review. If Meta takes it the draft is gone, and otherwise it is kept.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this draft.
        required: true
      tags:
      - template-drafts
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Template'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/template-drafts/check/:
    post:
      operationId: template_drafts_check_create
      description: |-
        The `review` that such a draft would get. Nothing is saved.

        Scope: `campaigns:read`
      tags:
      - template-drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTemplateDraftRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TemplateReview'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
  /api/v1/template-starters/:
    get:
      operationId: template_starters_list
      description: |-
        Templates to start a draft from. In English, unless they are written in the language asked for.

        Scope: `campaigns:read`
      parameters:
      - in: query
        name: language
        schema:
          type: string
      tags:
      - template-starters
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/TemplateStarter'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
  /api/v1/templates/:
    get:
      operationId: templates_list
      description: |-
        The workspace's templates.

        Scope: `campaigns:read`
      parameters:
      - in: query
        name: category
        schema:
          type: string
      - in: query
        name: channel
        schema:
          type: string
        description: Only the templates that this channel can use.
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: language
        schema:
          type: string
      - in: query
        name: name
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: status
        schema:
          type: string
      tags:
      - templates
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTemplateList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
  /api/v1/templates/{id}/:
    get:
      operationId: templates_retrieve
      description: |-
        One template.

        Scope: `campaigns:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this template.
        required: true
      tags:
      - templates
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Template'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
    delete:
      operationId: templates_destroy
      description: |-
        Delete this language at Meta. Refused while something uses it, unless `even_if_used` is true.

        Scope: `campaigns:write`
      parameters:
      - in: query
        name: even_if_used
        schema:
          type: boolean
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this template.
        required: true
      tags:
      - templates
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/templates/{id}/add-language/:
    post:
      operationId: templates_add_language_create
      description: |-
        A draft with the same name in another language, its words left to translate.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this template.
        required: true
      tags:
      - templates
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TemplateLanguageRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewedTemplateDraft'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/templates/{id}/content-check/:
    get:
      operationId: templates_content_check_retrieve
      description: |-
        The promotion in a utility or recategorised template, and advice on its wording.

        Scope: `campaigns:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this template.
        required: true
      tags:
      - templates
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ContentCheck'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
  /api/v1/templates/{id}/copy/:
    post:
      operationId: templates_copy_create
      description: |-
        A draft of a new template like this one.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this template.
        required: true
      tags:
      - templates
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TemplateCopyRequest'
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewedTemplateDraft'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/templates/{id}/copy-to-workspace/:
    post:
      operationId: templates_copy_to_workspace_create
      description: |-
        A draft in another workspace, with its own copies of the files. Submit it with that workspace's key.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this template.
        required: true
      tags:
      - templates
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TemplateCopyOutRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewedTemplateDraft'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/templates/{id}/copy-without-promotion/:
    post:
      operationId: templates_copy_without_promotion_create
      description: |-
        For a utility or recategorised template: a utility draft less the sentences and buttons that promote.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this template.
        required: true
      tags:
      - templates
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewedTemplateDraft'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/templates/{id}/edit/:
    post:
      operationId: templates_edit_create
      description: |-
        The draft of an edit, begun unless there is one.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this template.
        required: true
      tags:
      - templates
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewedTemplateDraft'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/templates/{id}/pause-campaigns/:
    post:
      operationId: templates_pause_campaigns_create
      description: |-
        Pause every running or scheduled campaign that uses it.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this template.
        required: true
      tags:
      - templates
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Paused'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/templates/{id}/repoint/:
    post:
      operationId: templates_repoint_create
      description: |-
        Move what uses it to an approved template whose variables fit.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this template.
        required: true
      tags:
      - templates
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TemplateRepointRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TemplateRepointing'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/templates/{id}/unpause/:
    post:
      operationId: templates_unpause_create
      description: |-
        Ask Meta to lift its pause.

        Scope: `campaigns:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this template.
        required: true
      tags:
      - templates
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Template'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:write
  /api/v1/templates/{id}/usage/:
    get:
      operationId: templates_usage_retrieve
      description: |-
        What an edit or a deletion would affect, and whether Meta would take an edit.

        Scope: `campaigns:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this template.
        required: true
      tags:
      - templates
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TemplateUsage'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: campaigns:read
  /api/v1/webhook-calls/{id}/:
    get:
      operationId: webhook_calls_retrieve
      description: |-
        One event for one webhook endpoint, and each try at sending it.

        Scope: `settings:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this webhook call.
        required: true
      tags:
      - webhook-calls
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookCall'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
  /api/v1/webhook-calls/{id}/replay/:
    post:
      operationId: webhook_calls_replay_create
      description: |-
        Send it again now, with the same id and body.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this webhook call.
        required: true
      tags:
      - webhook-calls
      security:
      - apiKey: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookCall'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/webhook-endpoints/:
    get:
      operationId: webhook_endpoints_list
      description: |-
        Addresses that are told what happens here, in calls signed to the Standard Webhooks specification.

        Scope: `settings:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - webhook-endpoints
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedWebhookEndpointList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
    post:
      operationId: webhook_endpoints_create
      description: |-
        The key must be able to read the events that it asks for.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - webhook-endpoints
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookSettingsRequest'
        required: true
      security:
      - apiKey: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookEndpointWithSecret'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/webhook-endpoints/{id}/:
    get:
      operationId: webhook_endpoints_retrieve
      description: |-
        Addresses that are told what happens here, in calls signed to the Standard Webhooks specification.

        Scope: `settings:read`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this webhook endpoint.
        required: true
      tags:
      - webhook-endpoints
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookEndpoint'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
    patch:
      operationId: webhook_endpoints_partial_update
      description: |-
        The key must be able to read the events that it adds. To change `url`, it must be able to read all kinds.

        Scope: `settings:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this webhook endpoint.
        required: true
      tags:
      - webhook-endpoints
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedWebhookSettingsRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookEndpoint'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
    delete:
      operationId: webhook_endpoints_destroy
      description: |-
        With its log, and whatever waits for it.

        Scope: `settings:write`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this webhook endpoint.
        required: true
      tags:
      - webhook-endpoints
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/webhook-endpoints/{id}/calls/:
    get:
      operationId: webhook_endpoints_calls_list
      description: |-
        Its log, newest first.

        Scope: `settings:read`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this webhook endpoint.
        required: true
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: state
        schema:
          enum:
          - pending
          - delivered
          - failed
          - ''
          type: string
          x-spec-enum-id: d0cf85baef26f156
        description: |-
          * `pending` - Waiting
          * `delivered` - Delivered
          * `failed` - Failed
      - in: query
        name: type
        schema:
          enum:
          - delivery.delivered
          - delivery.read
          - delivery.failed
          - delivery.suppressed
          - delivery.unknown
          - message.received
          - consent.changed
          - campaign.ended
          - number.quality_changed
          - number.limit_changed
          - number.held
          - number.resumed
          - number.recovered
          - rule.fired
          - webhook.test
          - ''
          type: string
          x-spec-enum-id: 5710eee5539e60cd
        description: |-
          * `delivery.delivered` - A message is delivered
          * `delivery.read` - A message is read
          * `delivery.failed` - A message fails
          * `delivery.suppressed` - A message is left out
          * `delivery.unknown` - It is not known whether a message went
          * `message.received` - Somebody writes or taps a button
          * `consent.changed` - Somebody's consent changes
          * `campaign.ended` - A campaign ends
          * `number.quality_changed` - A number's quality rating changes
          * `number.limit_changed` - A number's messaging limit changes
          * `number.held` - A number is put on hold
          * `number.resumed` - A number is resumed or restarted
          * `number.recovered` - A number's recovery ends
          * `rule.fired` - A rule calls it
          * `webhook.test` - Somebody tests it
      tags:
      - webhook-endpoints
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedWebhookCallList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
  /api/v1/webhook-endpoints/{id}/replay-failed/:
    post:
      operationId: webhook_endpoints_replay_failed_create
      description: |-
        Send again every call that was given up.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this webhook endpoint.
        required: true
      tags:
      - webhook-endpoints
      security:
      - apiKey: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookReplayed'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/webhook-endpoints/{id}/resume/:
    post:
      operationId: webhook_endpoints_resume_create
      description: |-
        Send now whatever waits for a failing or stopped endpoint.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this webhook endpoint.
        required: true
      tags:
      - webhook-endpoints
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookEndpoint'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/webhook-endpoints/{id}/rotate-secret/:
    post:
      operationId: webhook_endpoints_rotate_secret_create
      description: |-
        Give it a new secret.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this webhook endpoint.
        required: true
      tags:
      - webhook-endpoints
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookRotationRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookEndpointWithSecret'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/webhook-endpoints/{id}/test/:
    post:
      operationId: webhook_endpoints_test_create
      description: |-
        Send it a `webhook.test`. `webhook-calls/{id}/` has the answer a moment later.

        Scope: `settings:write`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this webhook endpoint.
        required: true
      tags:
      - webhook-endpoints
      security:
      - apiKey: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookCall'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/workspace/:
    get:
      operationId: workspace_retrieve
      description: |-
        The key's workspace and its sending rules. A rule that is off is null.

        Scope: `settings:read`
      tags:
      - workspace
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Workspace'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:read
    patch:
      operationId: workspace_partial_update
      description: |-
        A top-level key left out is unchanged. Inside a rule, keys left out take their defaults. Null is off.

        Scope: `settings:write`
      tags:
      - workspace
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedWorkspaceRequest'
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Workspace'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: settings:write
  /api/v1/workspace-exports/:
    get:
      operationId: workspace_exports_list
      description: |-
        The workspace's workspace exports.

        Scope: `full access`
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - workspace-exports
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedWorkspaceExportList'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
    post:
      operationId: workspace_exports_create
      description: |-
        Start an export of the whole workspace, unless one is being made. Ask for it until it is `ready`.

        Scope: `full access`
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Any text of your own. A repeat gets the first answer, and the
          same key with another body is refused.
      tags:
      - workspace-exports
      security:
      - apiKey: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkspaceExport'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '415':
          $ref: '#/components/responses/Error415'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
  /api/v1/workspace-exports/{id}/:
    get:
      operationId: workspace_exports_retrieve
      description: |-
        One workspace export.

        Scope: `full access`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this workspace export.
        required: true
      tags:
      - workspace-exports
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkspaceExport'
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
    delete:
      operationId: workspace_exports_destroy
      description: |-
        Delete its file, or give up making it.

        Scope: `full access`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this workspace export.
        required: true
      tags:
      - workspace-exports
      security:
      - apiKey: []
      responses:
        '204':
          description: No response body
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
  /api/v1/workspace-exports/{id}/download/:
    get:
      operationId: workspace_exports_download_retrieve
      description: |-
        The ZIP. Refused with `not_ready` unless the export is `ready`.

        Scope: `full access`
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this workspace export.
        required: true
      tags:
      - workspace-exports
      security:
      - apiKey: []
      responses:
        '200':
          content:
            application/zip:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      x-scope: full access
components:
  schemas:
    AbandonedCheckoutTrigger:
      type: object
      description: Someone leaves a checkout.
      properties:
        after_minutes:
          type: integer
          maximum: 20160
          minimum: 1
          default: 60
          title: Minutes without a purchase
        type:
          type: string
          pattern: ^abandoned_checkout$
      required:
      - type
    AbandonedCheckoutTriggerRequest:
      type: object
      description: Someone leaves a checkout.
      properties:
        after_minutes:
          type: integer
          maximum: 20160
          minimum: 1
          default: 60
          title: Minutes without a purchase
        type:
          type: string
          minLength: 1
          pattern: ^abandoned_checkout$
      required:
      - type
    Alert:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        advice:
          type: string
        url:
          type: string
          nullable: true
          readOnly: true
          description: The page on which to deal with it.
        raised_at:
          type: string
          format: date-time
        last_raised_at:
          type: string
          format: date-time
        closed_at:
          type: string
          format: date-time
          nullable: true
        dismissed_at:
          type: string
          format: date-time
          nullable: true
      required:
      - advice
      - closed_at
      - dismissed_at
      - id
      - last_raised_at
      - raised_at
      - title
      - url
    Amount:
      type: object
      properties:
        amount:
          type: string
          description: An exact decimal.
        currency:
          type: string
      required:
      - amount
      - currency
    ApiKey:
      type: object
      properties:
        name:
          type: string
          maxLength: 50
        scopes:
          type: array
          items:
            enum:
            - contacts:read
            - contacts:write
            - orders:read
            - orders:write
            - messages:read
            - messages:write
            - campaigns:read
            - campaigns:write
            - automations:read
            - automations:write
            - settings:read
            - settings:write
            type: string
            description: |-
              * `contacts:read` - contacts:read
              * `contacts:write` - contacts:write
              * `orders:read` - orders:read
              * `orders:write` - orders:write
              * `messages:read` - messages:read
              * `messages:write` - messages:write
              * `campaigns:read` - campaigns:read
              * `campaigns:write` - campaigns:write
              * `automations:read` - automations:read
              * `automations:write` - automations:write
              * `settings:read` - settings:read
              * `settings:write` - settings:write
            x-spec-enum-id: 83297bca738155ce
          nullable: true
          description: Null for full access.
        prefix:
          type: string
          description: The key's part before the dot.
        created_at:
          type: string
          format: date-time
        last_used_at:
          type: string
          format: date-time
          nullable: true
          description: To within five minutes.
        revoked:
          type: boolean
      required:
      - created_at
      - last_used_at
      - name
      - prefix
      - revoked
      - scopes
    ApiKeys:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ApiKey'
        next:
          type: string
          format: uri
          nullable: true
      required:
      - next
      - results
    AssignAction:
      type: object
      description: Assign the conversation.
      properties:
        member:
          type: string
          title: To
        type:
          type: string
          pattern: ^assign$
      required:
      - type
    AssignActionRequest:
      type: object
      description: Assign the conversation.
      properties:
        member:
          type: string
          title: To
        type:
          type: string
          minLength: 1
          pattern: ^assign$
      required:
      - type
    Assistant:
      type: object
      properties:
        mode:
          enum:
          - 'off'
          - draft
          - automatic
          type: string
          description: |-
            * `off` - Off
            * `draft` - Draft
            * `automatic` - Automatic
          x-spec-enum-id: 70bb257f309b000a
        language:
          enum:
          - arabic
          - dutch
          - english
          - french
          - german
          - hindi
          - indonesian
          - italian
          - portuguese
          - russian
          - spanish
          - tamil
          - turkish
          - simple
          type: string
          description: |-
            * `arabic` - arabic
            * `dutch` - dutch
            * `english` - english
            * `french` - french
            * `german` - german
            * `hindi` - hindi
            * `indonesian` - indonesian
            * `italian` - italian
            * `portuguese` - portuguese
            * `russian` - russian
            * `spanish` - spanish
            * `tamil` - tamil
            * `turkish` - turkish
            * `simple` - simple
          x-spec-enum-id: 476fca9e849c6ab6
        hand_over_message:
          type: string
          description: Sent in automatic mode. Empty says nothing.
        has_model:
          type: boolean
          readOnly: true
          description: Whether the operator has set a language model.
        last_30_days:
          allOf:
          - $ref: '#/components/schemas/AssistantCounts'
          readOnly: true
      required:
      - hand_over_message
      - has_model
      - language
      - last_30_days
      - mode
    AssistantAnswer:
      type: object
      properties:
        id:
          type: string
          readOnly: true
        questions:
          type: array
          items:
            type: string
          description: The ways in which customers ask.
          maxItems: 20
        text:
          type: string
          description: Sent exactly as it is.
      required:
      - id
      - questions
      - text
    AssistantAnswerRequest:
      type: object
      properties:
        questions:
          type: array
          items:
            type: string
            minLength: 1
          description: The ways in which customers ask.
          maxItems: 20
        text:
          type: string
          minLength: 1
          description: Sent exactly as it is.
      required:
      - questions
      - text
    AssistantCounts:
      type: object
      properties:
        answered:
          type: integer
        drafted:
          type: integer
        handed_over:
          type: integer
        quiet:
          type: integer
      required:
      - answered
      - drafted
      - handed_over
      - quiet
    AssistantCountsRequest:
      type: object
      properties:
        answered:
          type: integer
        drafted:
          type: integer
        handed_over:
          type: integer
        quiet:
          type: integer
      required:
      - answered
      - drafted
      - handed_over
      - quiet
    AssistantFinding:
      type: object
      properties:
        outcome:
          enum:
          - waiting
          - answered
          - drafted
          - handed_over
          - quiet
          - joined
          type: string
          description: |-
            * `waiting` - Waiting
            * `answered` - Answered
            * `drafted` - Drafted
            * `handed_over` - Handed over
            * `quiet` - Stayed quiet
            * `joined` - Joined
          x-spec-enum-id: 1c091b9f0a6cc9f8
        reason:
          enum:
          - matched
          - model_chose
          - no_match
          - uncovered_words
          - partial
          - ambiguous
          - two_questions
          - negation
          - unconfirmed
          - model_failed
          - particular
          - complaint
          - wants_person
          - too_long
          - media
          - repeat
          - too_many
          - not_sent
          - fault
          - small_talk
          - robot
          - consent
          - tap
          - stale
          - already_answered
          - with_person
          - turned_off
          type: string
          description: |-
            * `matched` - It matches one of your questions.
            * `model_chose` - The language model chose this answer.
            * `no_match` - None of your answers fits.
            * `uncovered_words` - It mentions something that the closest answer does not.
            * `partial` - It matches only part of one of your questions.
            * `ambiguous` - More than one answer fits.
            * `two_questions` - It seems to ask about more than one thing.
            * `negation` - It has a “no” or “not” that may change its meaning.
            * `unconfirmed` - The language model and your own questions do not agree on an answer.
            * `model_failed` - The language model gave no usable answer.
            * `particular` - It seems to be about their own order, or something said earlier.
            * `complaint` - It sounds like a complaint.
            * `wants_person` - They asked for a person.
            * `too_long` - It is too long to be a simple question.
            * `media` - They sent something other than text.
            * `repeat` - They have already had this answer in the last 24 hours.
            * `too_many` - The assistant has answered them as often as it may.
            * `not_sent` - The sending rules did not let the answer go.
            * `fault` - The assistant could not deal with this message.
            * `small_talk` - A greeting or a thank-you needs no answer.
            * `robot` - It looks like an automatic reply.
            * `consent` - It is, or may be, about opting in or out.
            * `tap` - It is a button tap or a reaction.
            * `stale` - It reached the assistant too late.
            * `already_answered` - Another message had already gone to them.
            * `with_person` - The conversation is with a person.
            * `turned_off` - The assistant had been turned off.
          x-spec-enum-id: 8485da372df978b9
        explanation:
          type: string
        answer:
          allOf:
          - $ref: '#/components/schemas/AssistantAnswer'
          nullable: true
          description: After a hand-over, this is its closest guess.
      required:
      - answer
      - explanation
      - outcome
      - reason
    AssistantQuestionRequest:
      type: object
      properties:
        text:
          type: string
          minLength: 1
      required:
      - text
    AssistantTurn:
      type: object
      properties:
        outcome:
          enum:
          - waiting
          - answered
          - drafted
          - handed_over
          - quiet
          - joined
          type: string
          description: |-
            * `waiting` - Waiting
            * `answered` - Answered
            * `drafted` - Drafted
            * `handed_over` - Handed over
            * `quiet` - Stayed quiet
            * `joined` - Joined
          x-spec-enum-id: 1c091b9f0a6cc9f8
        reason:
          enum:
          - matched
          - model_chose
          - no_match
          - uncovered_words
          - partial
          - ambiguous
          - two_questions
          - negation
          - unconfirmed
          - model_failed
          - particular
          - complaint
          - wants_person
          - too_long
          - media
          - repeat
          - too_many
          - not_sent
          - fault
          - small_talk
          - robot
          - consent
          - tap
          - stale
          - already_answered
          - with_person
          - turned_off
          type: string
          description: |-
            * `matched` - It matches one of your questions.
            * `model_chose` - The language model chose this answer.
            * `no_match` - None of your answers fits.
            * `uncovered_words` - It mentions something that the closest answer does not.
            * `partial` - It matches only part of one of your questions.
            * `ambiguous` - More than one answer fits.
            * `two_questions` - It seems to ask about more than one thing.
            * `negation` - It has a “no” or “not” that may change its meaning.
            * `unconfirmed` - The language model and your own questions do not agree on an answer.
            * `model_failed` - The language model gave no usable answer.
            * `particular` - It seems to be about their own order, or something said earlier.
            * `complaint` - It sounds like a complaint.
            * `wants_person` - They asked for a person.
            * `too_long` - It is too long to be a simple question.
            * `media` - They sent something other than text.
            * `repeat` - They have already had this answer in the last 24 hours.
            * `too_many` - The assistant has answered them as often as it may.
            * `not_sent` - The sending rules did not let the answer go.
            * `fault` - The assistant could not deal with this message.
            * `small_talk` - A greeting or a thank-you needs no answer.
            * `robot` - It looks like an automatic reply.
            * `consent` - It is, or may be, about opting in or out.
            * `tap` - It is a button tap or a reaction.
            * `stale` - It reached the assistant too late.
            * `already_answered` - Another message had already gone to them.
            * `with_person` - The conversation is with a person.
            * `turned_off` - The assistant had been turned off.
          x-spec-enum-id: 8485da372df978b9
        explanation:
          type: string
        answer:
          allOf:
          - $ref: '#/components/schemas/AssistantAnswer'
          nullable: true
          description: After a hand-over, this is its closest guess.
        id:
          type: string
        contact:
          type: string
        channel:
          type: string
        question:
          type: string
        needs_answer:
          type: boolean
          description: It is on the list of what the assistant could not answer.
        decided_at:
          type: string
          format: date-time
      required:
      - answer
      - channel
      - contact
      - decided_at
      - explanation
      - id
      - needs_answer
      - outcome
      - question
      - reason
    Audience:
      type: object
      description: The union of the parts given, less `exclude`. {} is everyone.
      properties:
        sources:
          type: array
          items:
            type: string
          maxItems: 500
        tags:
          type: array
          items:
            type: string
          maxItems: 500
        segments:
          type: array
          items:
            type: string
          description: Segments' ids.
          maxItems: 500
        segment:
          type: string
          description: A segment's id.
        follow_up:
          $ref: '#/components/schemas/Followed'
        exclude:
          $ref: '#/components/schemas/Exclusions'
    AudienceRequest:
      type: object
      description: The union of the parts given, less `exclude`. {} is everyone.
      properties:
        sources:
          type: array
          items:
            type: string
            minLength: 1
          maxItems: 500
        tags:
          type: array
          items:
            type: string
            minLength: 1
          maxItems: 500
        segments:
          type: array
          items:
            type: string
            minLength: 1
          description: Segments' ids.
          maxItems: 500
        segment:
          type: string
          minLength: 1
          description: A segment's id.
        follow_up:
          $ref: '#/components/schemas/FollowedRequest'
        exclude:
          $ref: '#/components/schemas/ExclusionsRequest'
    AuditEntry:
      type: object
      properties:
        id:
          type: string
        at:
          type: string
          format: date-time
        actor:
          type: string
        action:
          type: string
        summary:
          type: string
      required:
      - action
      - actor
      - at
      - id
      - summary
    BulkJob:
      type: object
      properties:
        id:
          type: string
        action:
          enum:
          - add_tag
          - remove_tag
          - retire
          - bring_back
          - opt_out
          - delete
          type: string
          description: |-
            * `add_tag` - Add a tag
            * `remove_tag` - Remove a tag
            * `retire` - Retire
            * `bring_back` - Bring back
            * `opt_out` - Opt out
            * `delete` - Delete
          x-spec-enum-id: 5ef965400a7a6c90
          readOnly: true
        tag:
          type: string
          readOnly: true
        description:
          type: string
          readOnly: true
        requested_by:
          type: string
          readOnly: true
        created_at:
          type: string
          format: date-time
          readOnly: true
        stage:
          enum:
          - working
          - done
          - undoing
          - undone
          - failed
          type: string
          description: |-
            * `working` - Under way
            * `done` - Done
            * `undoing` - Being undone
            * `undone` - Undone
            * `failed` - Stopped
          x-spec-enum-id: 582e91657b47b16d
          readOnly: true
        total:
          type: integer
          readOnly: true
        done:
          type: integer
          readOnly: true
        changed:
          type: integer
          readOnly: true
        restored:
          type: integer
          readOnly: true
      required:
      - action
      - changed
      - created_at
      - description
      - done
      - id
      - requested_by
      - restored
      - stage
      - tag
      - total
    BulkOrderRequest:
      type: object
      properties:
        who:
          $ref: '#/components/schemas/WhoRequest'
        action:
          enum:
          - add_tag
          - remove_tag
          - retire
          - bring_back
          - opt_out
          - delete
          type: string
          description: |-
            * `add_tag` - Add a tag
            * `remove_tag` - Remove a tag
            * `retire` - Retire
            * `bring_back` - Bring back
            * `opt_out` - Opt out
            * `delete` - Delete
          x-spec-enum-id: 5ef965400a7a6c90
        tag:
          type: string
          minLength: 1
          description: To add or remove.
          maxLength: 100
        expected:
          type: integer
          maximum: 1000000000000
          minimum: 0
          format: int64
          description: Refuse if over 5% more than this many match.
      required:
      - action
      - who
    BulkPreview:
      type: object
      properties:
        count:
          type: integer
        sample:
          type: array
          items:
            $ref: '#/components/schemas/PersonInBrief'
      required:
      - count
      - sample
    BulkResult:
      type: object
      properties:
        status:
          enum:
          - created
          - updated
          - rejected
          type: string
          description: |-
            * `created` - created
            * `updated` - updated
            * `rejected` - rejected
          x-spec-enum-id: 51c1f4251f7ab3e4
        id:
          type: string
          nullable: true
        phone:
          type: string
          nullable: true
        error:
          type: object
          additionalProperties: {}
          nullable: true
          description: With the `code`, `message` and `fields` of any error.
      required:
      - error
      - id
      - phone
      - status
    BulkResults:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BulkResult'
          description: One for each row, in order.
      required:
      - results
    BulkUpsertRequest:
      type: object
      properties:
        contacts:
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/ContactInputRequest'
            nullable: true
          maxItems: 1000
      required:
      - contacts
    ButtonTrigger:
      type: object
      description: Someone taps a button.
      properties:
        labels:
          type: array
          items:
            type: string
            maxLength: 200
          title: The button's words
          maxItems: 50
        rule:
          type: string
          title: Under a message from
          description: The values of that rule's event, such as the order number,
            can then be used here too.
        type:
          type: string
          pattern: ^button$
      required:
      - labels
      - type
    ButtonTriggerRequest:
      type: object
      description: Someone taps a button.
      properties:
        labels:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 200
          title: The button's words
          maxItems: 50
        rule:
          type: string
          title: Under a message from
          description: The values of that rule's event, such as the order number,
            can then be used here too.
        type:
          type: string
          minLength: 1
          pattern: ^button$
      required:
      - labels
      - type
    Campaign:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          maxLength: 200
        channel:
          type: string
        template:
          type: string
        audience:
          $ref: '#/components/schemas/Audience'
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
        versions:
          type: array
          items:
            $ref: '#/components/schemas/Version'
        language_field:
          type: string
          description: The contact field that picks among languages.
          maxLength: 200
        split_metric:
          enum:
          - read
          - replied
          - clicked
          type: string
          description: |-
            * `read` - Reads
            * `replied` - Replies and button taps
            * `clicked` - Clicks on a tracked link
          x-spec-enum-id: fee50acad045de22
        test_percent:
          type: integer
          maximum: 100
          minimum: 5
          description: The rest wait for the winner.
        wait_hours:
          type: integer
          maximum: 168
          minimum: 1
        start_at:
          type: string
          format: date-time
          nullable: true
        deadline:
          type: string
          format: date-time
          nullable: true
        retries_capped:
          type: boolean
          description: Try capped people once more after their hold.
        id:
          type: string
        status:
          enum:
          - draft
          - scheduled
          - sending
          - paused
          - done
          - cancelled
          type: string
          description: |-
            * `draft` - Draft
            * `scheduled` - Scheduled
            * `sending` - Sending
            * `paused` - Paused
            * `done` - Done
            * `cancelled` - Cancelled
          x-spec-enum-id: 3083357ca2e8a44e
        counts:
          type: object
          additionalProperties:
            type: integer
          description: '`total`, and each delivery status.'
        outcomes:
          type: object
          additionalProperties:
            type: integer
          description: The same total, as people read it.
        cost:
          allOf:
          - $ref: '#/components/schemas/Cost'
          description: Of the messages delivered so far.
        held_sources:
          type: array
          items:
            type: string
          description: Lists that wait for a decision.
        exemptions:
          type: array
          items:
            enum:
            - frequency_cap
            - quiet_hours
            - warm_up
            - trial_waves
            type: string
            description: |-
              * `frequency_cap` - The frequency cap, down to one message a day
              * `quiet_hours` - Quiet hours
              * `warm_up` - Warm-up
              * `trial_waves` - Trial waves
            x-spec-enum-id: 17781c763e0d82bd
        awaits_message:
          type: boolean
          description: Its template is only a suggestion, until one is given.
        created_at:
          type: string
          format: date-time
        started_at:
          type: string
          format: date-time
          nullable: true
      required:
      - audience
      - awaits_message
      - channel
      - cost
      - counts
      - created_at
      - exemptions
      - held_sources
      - id
      - name
      - outcomes
      - started_at
      - status
      - template
    CampaignPreview:
      type: object
      properties:
        contact:
          type: string
          nullable: true
        template:
          type: string
        header:
          type: string
        body:
          type: string
        footer:
          type: string
        problem:
          type: string
          description: Why their values would leave them out.
      required:
      - body
      - contact
      - footer
      - header
      - problem
      - template
    Channel:
      type: object
      properties:
        id:
          type: string
        phone_number_id:
          type: string
          maxLength: 64
        waba_id:
          type: string
        app_id:
          type: string
          maxLength: 64
        is_sandbox:
          type: boolean
        display_name:
          type: string
        display_phone_number:
          type: string
          maxLength: 40
        status:
          type: string
        quality_rating:
          type: string
          maxLength: 20
        messaging_limit:
          type: integer
          nullable: true
        health_status:
          type: object
          additionalProperties: {}
        checked_at:
          type: string
          format: date-time
          nullable: true
        sending:
          enum:
          - open
          - held
          - recovering
          type: string
          description: |-
            * `open` - Open
            * `held` - Held
            * `recovering` - Recovering
          x-spec-enum-id: 17b118ccc7062aa3
        hold_code:
          type: integer
          nullable: true
        webhook_url:
          type: string
          readOnly: true
        verify_token:
          type: string
          maxLength: 64
        subscribed_at:
          type: string
          format: date-time
          nullable: true
        last_webhook_at:
          type: string
          format: date-time
          nullable: true
        warnings:
          type: array
          items:
            type: string
          readOnly: true
        hold_notice:
          type: string
        usual_daily_volume:
          type: integer
          maximum: 2147483647
          minimum: 0
        disconnected_at:
          type: string
          format: date-time
          nullable: true
      required:
      - health_status
      - hold_code
      - id
      - messaging_limit
      - phone_number_id
      - status
      - waba_id
      - warnings
      - webhook_url
    ChatLink:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          maxLength: 200
        text:
          type: string
          description: What is typed for them.
          maxLength: 200
        tag:
          type: string
          maxLength: 100
        asks_opt_in:
          type: boolean
          description: True for a new link unless given.
        question:
          type: string
          maxLength: 1024
        yes_label:
          type: string
          maxLength: 20
        no_label:
          type: string
          maxLength: 20
        after_yes:
          type: string
          maxLength: 1024
        after_no:
          type: string
          maxLength: 1024
        id:
          type: string
        origin:
          enum:
          - link
          - ad
          type: string
          description: |-
            * `link` - Link
            * `ad` - Ad
          x-spec-enum-id: b989a13b00264f03
        channel:
          type: string
        url:
          type: string
          format: uri
          nullable: true
          description: Null for an ad.
        prefilled:
          type: string
          description: The text with its code.
        ad_id:
          type: string
          description: Meta's `source_id`.
        created_at:
          type: string
          format: date-time
        chats:
          type: integer
        opt_ins:
          type: integer
        declined:
          type: integer
        orders:
          type: integer
        revenue:
          type: object
          additionalProperties:
            type: string
            format: decimal
          description: By currency.
      required:
      - ad_id
      - channel
      - chats
      - created_at
      - declined
      - id
      - name
      - opt_ins
      - orders
      - origin
      - prefilled
      - revenue
      - text
      - url
    Check:
      type: object
      properties:
        problem:
          type: string
          nullable: true
          description: Why it cannot be launched.
        forecast:
          $ref: '#/components/schemas/Forecast'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
        costs:
          type: array
          items:
            $ref: '#/components/schemas/CountryCost'
          description: Estimates, if all are delivered.
        finishes_at:
          type: string
          format: date-time
          nullable: true
        reasons:
          type: array
          items:
            $ref: '#/components/schemas/GateReason'
          readOnly: true
          description: The forecast's reason codes in words.
      required:
      - costs
      - finishes_at
      - forecast
      - problem
      - reasons
      - warnings
    Checkout:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        id:
          type: string
          readOnly: true
        external_id:
          type: string
          description: Your own id for the checkout.
          maxLength: 255
        contact:
          type: string
          readOnly: true
        phone:
          type: string
          nullable: true
          description: Needed for a new one.
          maxLength: 200
        link:
          description: Takes them back to their cart.
          oneOf:
          - type: string
            maxLength: 2000
            pattern: ^https?://\S+$
          - type: string
            maxLength: 0
        total:
          type: string
          format: decimal
          pattern: ^-?\d{0,15}(?:\.\d{0,3})?$
          nullable: true
        currency:
          oneOf:
          - type: string
            pattern: ^[A-Za-z]{3}$
          - type: string
            maxLength: 0
        products:
          type: array
          items:
            type: string
            maxLength: 255
          maxItems: 500
        active_at:
          type: string
          format: date-time
          description: When they last did anything in it. Now, if left out.
        completed:
          type: boolean
        changed_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - changed_at
      - contact
      - external_id
      - id
    CheckoutRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        external_id:
          type: string
          minLength: 1
          description: Your own id for the checkout.
          maxLength: 255
        phone:
          type: string
          nullable: true
          minLength: 1
          description: Needed for a new one.
          maxLength: 200
        name:
          type: string
          writeOnly: true
          description: The buyer's.
          maxLength: 200
        link:
          description: Takes them back to their cart.
          oneOf:
          - type: string
            maxLength: 2000
            pattern: ^https?://\S+$
          - type: string
            maxLength: 0
        total:
          type: string
          format: decimal
          pattern: ^-?\d{0,15}(?:\.\d{0,3})?$
          nullable: true
        currency:
          oneOf:
          - type: string
            pattern: ^[A-Za-z]{3}$
          - type: string
            maxLength: 0
        products:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 255
          maxItems: 500
        active_at:
          type: string
          format: date-time
          description: When they last did anything in it. Now, if left out.
        completed:
          type: boolean
        is_backfill:
          type: boolean
          writeOnly: true
          description: True when you load past checkouts, so that they start no rule.
      required:
      - external_id
    ChosenContactsRequest:
      type: object
      properties:
        who:
          $ref: '#/components/schemas/WhoRequest'
      required:
      - who
    ColumnChangeRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        index:
          type: integer
          minimum: 0
        use:
          enum:
          - phone
          - name
          - first_name
          - middle_name
          - last_name
          - country
          - tags
          - consent
          - other_consent
          - refusal
          - field
          - ignore
          type: string
          description: |-
            * `phone` - phone
            * `name` - name
            * `first_name` - first_name
            * `middle_name` - middle_name
            * `last_name` - last_name
            * `country` - country
            * `tags` - tags
            * `consent` - consent
            * `other_consent` - other_consent
            * `refusal` - refusal
            * `field` - field
            * `ignore` - ignore
          x-spec-enum-id: ffb74827ac3e79a9
        day_first:
          type: boolean
      required:
      - index
    ConfirmNewcomersRequest:
      type: object
      properties:
        count:
          type: integer
          description: The report's `awaiting_confirmation`.
        start:
          type: boolean
          description: False passes them over.
      required:
      - count
      - start
    ConnectionRequest:
      type: object
      properties:
        phone_number_id:
          type: string
          minLength: 1
        waba_id:
          type: string
          minLength: 1
        access_token:
          type: string
          writeOnly: true
          minLength: 1
        app_secret:
          type: string
          writeOnly: true
          minLength: 1
        app_id:
          type: string
          nullable: true
        usual_daily_volume:
          type: integer
          nullable: true
          description: What an established number has sent on a usual day elsewhere.
            Warm-up starts from it.
      required:
      - access_token
      - app_secret
      - phone_number_id
      - waba_id
    ConsentRecord:
      type: object
      properties:
        id:
          type: string
        action:
          enum:
          - opted_in
          - declined
          - withdrawn
          - opted_out
          - resumed
          - lapsed
          - blocked
          - unblocked
          - doubted
          - cleared
          type: string
          description: |-
            * `opted_in` - Opted in
            * `declined` - Said no
            * `withdrawn` - Opt-in taken back
            * `opted_out` - Opted out
            * `resumed` - Resumed marketing
            * `lapsed` - Opt-out lapsed
            * `blocked` - Blocked
            * `unblocked` - Unblocked
            * `doubted` - Wrote what may be an opt-out
            * `cleared` - Checked: not an opt-out
          x-spec-enum-id: 30406933dc04e0b4
        route:
          enum:
          - import
          - api
          - staff
          - reply
          - button
          - preferences
          - meta_error
          - list
          - form
          - setting
          - shopify
          type: string
          description: |-
            * `import` - an imported list
            * `api` - the API
            * `staff` - a member of staff
            * `reply` - their reply
            * `button` - a button in a message
            * `preferences` - WhatsApp's own settings
            * `meta_error` - Meta (error 131050)
            * `list` - an uploaded opt-out list
            * `form` - a sign-up form
            * `setting` - this workspace's settings
            * `shopify` - Shopify
          x-spec-enum-id: d770b1a7c38606d2
        at:
          type: string
          format: date-time
          nullable: true
        source:
          type: string
        evidence:
          type: string
        about:
          type: string
        recorded_by:
          type: string
        recorded_at:
          type: string
          format: date-time
      required:
      - action
      - id
      - recorded_by
      - route
    ConsentSettings:
      type: object
      properties:
        opt_out_keywords:
          type: array
          items:
            type: string
          description: Besides STOP and its like.
        opt_in_keywords:
          type: array
          items:
            type: string
          description: Besides START.
        confirmation:
          type: string
          description: The answer to an opt-out. Blank restores the standard text.
          maxLength: 1000
        lapse_days:
          type: integer
          maximum: 3650
          minimum: 1
          nullable: true
          description: Until an opt-out that rests on a 131050 alone ends.
      required:
      - confirmation
      - lapse_days
      - opt_in_keywords
      - opt_out_keywords
    Contact:
      type: object
      properties:
        id:
          type: string
        phone:
          type: string
          nullable: true
        user_id:
          type: string
          nullable: true
          description: Where messages go while there is no phone.
        name:
          type: string
        tags:
          type: array
          items:
            type: string
        fields:
          type: object
          additionalProperties: {}
        sources:
          type: array
          items:
            type: string
        marketing:
          enum:
          - opted_in
          - opted_out
          - none
          type: string
          description: |-
            * `opted_in` - opted_in
            * `opted_out` - opted_out
            * `none` - none
          x-spec-enum-id: 3cb9dd0e4406f458
        opt_in:
          allOf:
          - $ref: '#/components/schemas/OptIn'
          nullable: true
        opt_out_review:
          type: boolean
        blocked:
          type: boolean
        is_test_number:
          type: boolean
        last_delivered_at:
          type: string
          format: date-time
          nullable: true
        last_read_at:
          type: string
          format: date-time
          nullable: true
        last_replied_at:
          type: string
          format: date-time
          nullable: true
        last_clicked_at:
          type: string
          format: date-time
          nullable: true
        last_order_at:
          type: string
          format: date-time
          nullable: true
        created_at:
          type: string
          format: date-time
          nullable: true
        retired_at:
          type: string
          format: date-time
          nullable: true
      required:
      - blocked
      - created_at
      - fields
      - id
      - is_test_number
      - last_clicked_at
      - last_delivered_at
      - last_order_at
      - last_read_at
      - last_replied_at
      - marketing
      - name
      - opt_in
      - opt_out_review
      - phone
      - retired_at
      - sources
      - tags
      - user_id
    ContactField:
      type: object
      properties:
        type:
          enum:
          - text
          - number
          - date
          - boolean
          type: string
          description: |-
            * `text` - Text
            * `number` - Number
            * `date` - Date
            * `boolean` - Yes or no
          x-spec-enum-id: 1feb444833fb7623
        id:
          type: string
        key:
          type: string
          description: Its key in a contact's `fields`. Renaming does not change it.
        name:
          type: string
      required:
      - id
      - key
      - name
      - type
    ContactInputRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        phone:
          type: string
          minLength: 1
          maxLength: 200
        name:
          type: string
          nullable: true
          maxLength: 200
        tags:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 100
        fields:
          type: object
          additionalProperties: {}
          description: Each value is checked against its field's type.
        source:
          type: string
          nullable: true
          description: A list's name.
          maxLength: 200
        opt_in:
          allOf:
          - $ref: '#/components/schemas/OptInRequest'
          nullable: true
      required:
      - phone
    ContactNote:
      type: object
      properties:
        id:
          type: string
        contact:
          type: string
        text:
          type: string
        author:
          type: string
        written_at:
          type: string
          format: date-time
      required:
      - author
      - contact
      - id
      - text
      - written_at
    ContactTimeline:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/TimelineEntry'
        next:
          type: string
          format: uri
          nullable: true
      required:
      - next
      - results
    ContentAdvice:
      type: object
      properties:
        code:
          type: string
        title:
          type: string
        passed:
          type: boolean
        advice:
          type: string
      required:
      - advice
      - code
      - passed
      - title
    ContentCheck:
      type: object
      properties:
        promotional_words:
          type: array
          items:
            type: string
          readOnly: true
        advice:
          type: array
          items:
            $ref: '#/components/schemas/ContentAdvice'
        knows_language:
          type: boolean
          description: If not, promotion may go unnoticed.
      required:
      - advice
      - knows_language
      - promotional_words
    Conversation:
      type: object
      properties:
        id:
          type: string
        channel:
          type: string
        contact:
          type: string
        name:
          type: string
        phone:
          type: string
          nullable: true
        closed:
          type: boolean
        unread:
          type: integer
        assignee:
          type: string
          format: email
          nullable: true
        needs_person:
          type: boolean
        draft:
          type: string
          description: What the reply assistant suggests. Empty for nothing.
        active_at:
          type: string
          format: date-time
          nullable: true
        window_closes_at:
          type: string
          format: date-time
          nullable: true
          readOnly: true
          description: Null if they have never written.
      required:
      - active_at
      - assignee
      - channel
      - closed
      - contact
      - draft
      - id
      - name
      - needs_person
      - phone
      - unread
      - window_closes_at
    ConversationReplyRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        text:
          type: string
          description: With a file, its caption.
        file:
          type: string
          description: An id from `files/`.
        quote:
          type: string
          minLength: 1
          description: The id of an entry of the thread.
        template:
          type: string
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
    Copied:
      type: object
      properties:
        what:
          type: string
        problem:
          type: string
          description: Why it was not copied. Empty if it was.
      required:
      - problem
      - what
    Copies:
      type: object
      properties:
        copies:
          type: array
          items:
            $ref: '#/components/schemas/Copied'
      required:
      - copies
    CopyOrderRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        to_key:
          type: string
          minLength: 1
          description: A full-access API key of the workspace to copy to.
          maxLength: 200
        templates:
          type: array
          items:
            type: string
          maxItems: 200
        segments:
          type: array
          items:
            type: string
          maxItems: 200
        settings:
          type: array
          items:
            enum:
            - sending_rules
            - consent
            - rates
            type: string
            description: |-
              * `sending_rules` - sending_rules
              * `consent` - consent
              * `rates` - rates
            x-spec-enum-id: 8ed051baa67d0c1d
          maxItems: 3
      required:
      - to_key
    Cost:
      type: object
      properties:
        amount:
          type: string
          nullable: true
          description: An exact decimal. Null while some country has no rate in this
            currency.
        currency:
          type: string
          description: The one that Meta bills the number's account in.
        is_estimate:
          type: boolean
        parts:
          type: array
          items:
            $ref: '#/components/schemas/Amount'
          description: By currency. What has no rate in `currency` is in US dollars.
      required:
      - amount
      - currency
      - is_estimate
      - parts
    CountedRule:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        id:
          type: string
          readOnly: true
        name:
          type: string
          maxLength: 200
        when:
          $ref: '#/components/schemas/RuleTrigger'
        condition:
          type: object
          additionalProperties: {}
          nullable: true
          description: 'A segment''s definition: the “if”.'
        then:
          type: array
          items:
            $ref: '#/components/schemas/RuleAction'
          maxItems: 10
          minItems: 1
        repeat:
          enum:
          - always
          - hourly
          - twice_daily
          - daily
          - weekly
          - once
          type: string
          description: |-
            * `always` - Every time that it happens
            * `hourly` - At most once an hour for each person
            * `twice_daily` - At most once in 12 hours for each person
            * `daily` - At most once a day for each person
            * `weekly` - At most once a week for each person
            * `once` - Only once for each person
          x-spec-enum-id: 32fa97b8d0cd48d1
        skips_frequency_cap:
          type: boolean
          description: Lifts it, down to one message a day.
        is_on:
          type: boolean
          description: True unless you say otherwise.
        created_at:
          type: string
          format: date-time
          readOnly: true
        counts:
          allOf:
          - $ref: '#/components/schemas/RuleCounts'
          description: The log's lines, by result.
        skipped_for_no_opt_in:
          type: integer
          description: Events whose message was left out for want of one.
      required:
      - counts
      - created_at
      - id
      - name
      - skipped_for_no_opt_in
      - then
      - when
    CountedSegment:
      type: object
      properties:
        id:
          type: string
          readOnly: true
        name:
          type: string
          maxLength: 200
        definition:
          description: 'A group: {"match": "all", "conditions": [{"type": "tag", "op":
            "has", "value": "VIP"}]}.'
        ready_made:
          type: boolean
          readOnly: true
        created_at:
          type: string
          format: date-time
          readOnly: true
        count:
          type: integer
          description: How many contacts are in it now.
        opted_in:
          type: integer
        problem:
          type: string
          nullable: true
          description: Why it holds nobody until it is changed.
      required:
      - count
      - created_at
      - definition
      - id
      - name
      - opted_in
      - problem
      - ready_made
    CountryCost:
      type: object
      properties:
        country:
          type: string
        category:
          type: string
        people:
          type: integer
        amount:
          type: string
          readOnly: true
        currency:
          type: string
      required:
      - amount
      - category
      - country
      - currency
      - people
    CredentialsRequest:
      type: object
      properties:
        access_token:
          type: string
          writeOnly: true
          minLength: 1
        app_secret:
          type: string
          writeOnly: true
          minLength: 1
        app_id:
          type: string
          minLength: 1
    Cut:
      type: object
      properties:
        cut:
          type: string
        title:
          type: string
        about:
          type: string
        people:
          type: integer
        excluded:
          type: integer
          description: Retired already.
        customers:
          type: integer
          description: Have ordered or written in, and not opted out.
      required:
      - about
      - customers
      - cut
      - excluded
      - people
      - title
    Cuts:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Cut'
        next:
          type: string
          format: uri
          nullable: true
      required:
      - next
      - results
    DateTrigger:
      type: object
      description: A contact's date comes round.
      properties:
        field:
          type: string
          title: Date field
        yearly:
          type: boolean
          default: false
          title: Every year, as for a birthday
        days_after:
          type: integer
          maximum: 3650
          minimum: -365
          default: 0
          title: Days after it
          description: 0 is the day. -3 is three before.
        at:
          type: string
          format: time
          default: '10:00'
          description: In the workspace's time zone.
        type:
          type: string
          pattern: ^date$
      required:
      - field
      - type
    DateTriggerRequest:
      type: object
      description: A contact's date comes round.
      properties:
        field:
          type: string
          minLength: 1
          title: Date field
        yearly:
          type: boolean
          default: false
          title: Every year, as for a birthday
        days_after:
          type: integer
          maximum: 3650
          minimum: -365
          default: 0
          title: Days after it
          description: 0 is the day. -3 is three before.
        at:
          type: string
          format: time
          default: '10:00'
          description: In the workspace's time zone.
        type:
          type: string
          minLength: 1
          pattern: ^date$
      required:
      - field
      - type
    Decided:
      type: object
      properties:
        decided:
          type: integer
      required:
      - decided
    Delivery:
      type: object
      properties:
        id:
          type: string
        phone:
          type: string
          nullable: true
        status:
          enum:
          - queued
          - sending
          - accepted
          - sent
          - delivered
          - read
          - failed
          - unknown
          - suppressed
          - cancelled
          type: string
          description: |-
            * `queued` - Queued
            * `sending` - Sending
            * `accepted` - Accepted
            * `sent` - Sent
            * `delivered` - Delivered
            * `read` - Read
            * `failed` - Failed
            * `unknown` - Unknown
            * `suppressed` - Suppressed
            * `cancelled` - Cancelled
          x-spec-enum-id: 4b4c17474a46c617
        outcome:
          enum:
          - received
          - capped
          - unreachable
          - failed
          - left_out
          - pending
          type: string
          description: |-
            * `received` - Delivered
            * `capped` - Capped by Meta
            * `unreachable` - Unreachable
            * `failed` - Failed
            * `left_out` - Left out
            * `pending` - On the way
          x-spec-enum-id: 9678da2b797f9fc0
        error_code:
          type: integer
          nullable: true
          description: Meta's code.
        meta_message:
          type: string
          description: Meta's own words.
        reason_code:
          type: string
          nullable: true
          description: Why the gate suppressed it, or makes it wait.
        reason:
          type: string
        advice:
          type: string
        channel:
          type: string
        contact:
          type: string
          nullable: true
        template:
          type: string
          nullable: true
        attempt:
          type: integer
        wamid:
          type: string
        created_at:
          type: string
          format: date-time
        changed_at:
          type: string
          format: date-time
        sent_at:
          type: string
          format: date-time
          nullable: true
        delivered_at:
          type: string
          format: date-time
          nullable: true
        read_at:
          type: string
          format: date-time
          nullable: true
        clicked_at:
          type: string
          format: date-time
          nullable: true
          description: The first click on a tracked link.
      required:
      - advice
      - attempt
      - changed_at
      - channel
      - clicked_at
      - contact
      - created_at
      - delivered_at
      - error_code
      - id
      - meta_message
      - outcome
      - phone
      - read_at
      - reason
      - reason_code
      - sent_at
      - status
      - template
      - wamid
    DeliveryTrigger:
      type: object
      description: A message to someone arrives or fails.
      properties:
        outcomes:
          type: array
          items:
            enum:
            - delivered
            - read
            - capped
            - unreachable
            - failed
            - left_out
            type: string
            description: |-
              * `delivered` - Delivered
              * `read` - Read
              * `capped` - Capped by Meta
              * `unreachable` - Undeliverable (unreachable)
              * `failed` - Refused for another reason
              * `left_out` - Left out by the sending rules
            x-spec-enum-id: 7f4dc47984ad056b
          title: It is
          maxItems: 6
        type:
          type: string
          pattern: ^delivery$
      required:
      - outcomes
      - type
    DeliveryTriggerRequest:
      type: object
      description: A message to someone arrives or fails.
      properties:
        outcomes:
          type: array
          items:
            enum:
            - delivered
            - read
            - capped
            - unreachable
            - failed
            - left_out
            type: string
            description: |-
              * `delivered` - Delivered
              * `read` - Read
              * `capped` - Capped by Meta
              * `unreachable` - Undeliverable (unreachable)
              * `failed` - Refused for another reason
              * `left_out` - Left out by the sending rules
            x-spec-enum-id: 7f4dc47984ad056b
          title: It is
          maxItems: 6
        type:
          type: string
          minLength: 1
          pattern: ^delivery$
      required:
      - outcomes
      - type
    Diagnosis:
      type: object
      properties:
        days:
          type: integer
        sent:
          type: integer
          description: Messages sent in those days, failures included.
        all_well:
          type: boolean
          description: No finding is worse than `normal`.
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
          description: Worst first.
      required:
      - all_well
      - days
      - findings
      - sent
    Doubt:
      type: object
      properties:
        contact:
          $ref: '#/components/schemas/PersonInBrief'
        replies:
          type: array
          items:
            $ref: '#/components/schemas/ConsentRecord'
          description: Oldest first. `evidence` has their words.
      required:
      - contact
      - replies
    DoubtDecisionRequest:
      type: object
      properties:
        contacts:
          type: array
          items:
            type: string
          maxItems: 50
        is_opt_out:
          type: boolean
        seen_through:
          type: integer
          minimum: 0
          description: The highest `id` among the replies read. Whoever has written
            since stays paused.
      required:
      - contacts
      - is_opt_out
      - seen_through
    DraftRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        channel:
          type: string
        template:
          type: string
        audience:
          $ref: '#/components/schemas/AudienceRequest'
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
        versions:
          type: array
          items:
            $ref: '#/components/schemas/VersionRequest'
        language_field:
          type: string
          description: The contact field that picks among languages.
          maxLength: 200
        split_metric:
          enum:
          - read
          - replied
          - clicked
          type: string
          description: |-
            * `read` - Reads
            * `replied` - Replies and button taps
            * `clicked` - Clicks on a tracked link
          x-spec-enum-id: fee50acad045de22
        test_percent:
          type: integer
          maximum: 100
          minimum: 5
          description: The rest wait for the winner.
        wait_hours:
          type: integer
          maximum: 168
          minimum: 1
        start_at:
          type: string
          format: date-time
          nullable: true
        deadline:
          type: string
          format: date-time
          nullable: true
        retries_capped:
          type: boolean
          description: Try capped people once more after their hold.
      required:
      - audience
      - channel
      - name
      - template
    DryRun:
      type: object
      properties:
        answer:
          enum:
          - 'yes'
          - later
          - 'no'
          type: string
          x-spec-enum-id: 153e86a04ba8441c
          description: |-
            `later` would be queued, and wait.

            * `yes` - yes
            * `later` - later
            * `no` - no
        until:
          type: string
          format: date-time
          nullable: true
          description: When the reason ends, if that is known.
        reason_code:
          type: string
          nullable: true
        reason:
          type: string
        advice:
          type: string
      required:
      - advice
      - answer
      - reason
      - reason_code
      - until
    DuplicatePair:
      type: object
      properties:
        keep:
          allOf:
          - $ref: '#/components/schemas/PersonInBrief'
          description: The one that we suggest keeping.
        spare:
          $ref: '#/components/schemas/PersonInBrief'
        clues:
          type: array
          items:
            type: string
      required:
      - clues
      - keep
      - spare
    EnrolAction:
      type: object
      description: Start a sequence.
      properties:
        sequence:
          type: string
        type:
          type: string
          pattern: ^enrol$
      required:
      - sequence
      - type
    EnrolActionRequest:
      type: object
      description: Start a sequence.
      properties:
        sequence:
          type: string
        type:
          type: string
          minLength: 1
          pattern: ^enrol$
      required:
      - sequence
      - type
    EnrolRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        phones:
          type: array
          items:
            type: string
            minLength: 1
          maxItems: 1000
        segment:
          type: string
        count:
          type: integer
          description: 'With a segment: how many would join, to confirm it.'
    Enrolled:
      type: object
      properties:
        id:
          type: string
          description: The sequence's.
        enrolled:
          type: integer
          description: Without those who are in it or have been through it.
      required:
      - enrolled
      - id
    Enrolment:
      type: object
      properties:
        id:
          type: string
        contact:
          type: string
          nullable: true
        phone:
          type: string
          nullable: true
        cause:
          type: string
        state:
          enum:
          - waiting
          - sending
          - held
          - finished
          - left
          type: string
          description: |-
            * `waiting` - Waiting for the step
            * `sending` - Message on its way
            * `held` - Waiting for a hold to end
            * `finished` - Finished
            * `left` - Left early
          x-spec-enum-id: 97969a4d62d4c995
        step:
          type: string
          nullable: true
        exit:
          enum:
          - replied
          - ordered
          - opted_out
          - condition
          - removed
          - merged
          - deleted
          - stopped
          - ''
          type: string
          description: |-
            * `replied` - Replied
            * `ordered` - Ordered
            * `opted_out` - Opted out
            * `condition` - Did not meet a step's condition
            * `removed` - Removed by your team
            * `merged` - Merged with a contact who had joined too
            * `deleted` - Contact deleted
            * `stopped` - The sequence was stopped
          x-spec-enum-id: 28b4033d8623367c
        created_at:
          type: string
          format: date-time
        next_at:
          type: string
          format: date-time
          nullable: true
          description: When the step is due, or the hold is looked at.
      required:
      - cause
      - contact
      - created_at
      - exit
      - id
      - next_at
      - phone
      - state
      - step
    ErrorCode:
      type: object
      properties:
        code:
          type: integer
        known:
          type: boolean
        title:
          type: string
        about:
          type: string
          description: What is at fault.
        reason:
          type: string
        advice:
          type: string
        retry:
          enum:
          - never
          - after_fix
          - later
          - after_hold
          type: string
          description: |-
            * `never` - never
            * `after_fix` - after_fix
            * `later` - later
            * `after_hold` - after_hold
          x-spec-enum-id: dca681e39c42c837
        what_we_do:
          type: string
      required:
      - about
      - advice
      - code
      - known
      - reason
      - retry
      - title
      - what_we_do
    ErrorCodes:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ErrorCode'
        next:
          type: string
          format: uri
          nullable: true
      required:
      - next
      - results
    EventTrigger:
      type: object
      description: Your system posts an event.
      properties:
        name:
          type: string
          title: The event's name
          description: As your system posts it to /api/v1/events/.
          maxLength: 100
        data_keys:
          type: array
          items:
            type: string
            maxLength: 100
          title: Values that it carries
          description: Optional. The keys of its data, so that the editor can offer
            them for a message.
          maxItems: 50
        type:
          type: string
          pattern: ^event$
      required:
      - name
      - type
    EventTriggerRequest:
      type: object
      description: Your system posts an event.
      properties:
        name:
          type: string
          minLength: 1
          title: The event's name
          description: As your system posts it to /api/v1/events/.
          maxLength: 100
        data_keys:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 100
          title: Values that it carries
          description: Optional. The keys of its data, so that the editor can offer
            them for a message.
          maxItems: 50
        type:
          type: string
          minLength: 1
          pattern: ^event$
      required:
      - name
      - type
    Exclusions:
      type: object
      description: Anyone who matches any part is left out.
      properties:
        sources:
          type: array
          items:
            type: string
          maxItems: 500
        tags:
          type: array
          items:
            type: string
          maxItems: 500
        segments:
          type: array
          items:
            type: string
          description: Segments' ids.
          maxItems: 500
        groups:
          type: array
          items:
            enum:
            - quiet
            - old_opt_in
            - unengaged
            - capped
            - no_marketing
            type: string
            description: |-
              * `quiet` - quiet
              * `old_opt_in` - old_opt_in
              * `unengaged` - unengaged
              * `capped` - capped
              * `no_marketing` - no_marketing
            x-spec-enum-id: f17b2715d0994e1b
        templates:
          type: array
          items:
            type: string
          description: Ids. Those who had one of these in the past week.
          maxItems: 500
    ExclusionsRequest:
      type: object
      description: Anyone who matches any part is left out.
      properties:
        sources:
          type: array
          items:
            type: string
            minLength: 1
          maxItems: 500
        tags:
          type: array
          items:
            type: string
            minLength: 1
          maxItems: 500
        segments:
          type: array
          items:
            type: string
            minLength: 1
          description: Segments' ids.
          maxItems: 500
        groups:
          type: array
          items:
            enum:
            - quiet
            - old_opt_in
            - unengaged
            - capped
            - no_marketing
            type: string
            description: |-
              * `quiet` - quiet
              * `old_opt_in` - old_opt_in
              * `unengaged` - unengaged
              * `capped` - capped
              * `no_marketing` - no_marketing
            x-spec-enum-id: f17b2715d0994e1b
        templates:
          type: array
          items:
            type: string
            minLength: 1
          description: Ids. Those who had one of these in the past week.
          maxItems: 500
    ExemptionsRequest:
      type: object
      properties:
        exemptions:
          type: array
          items:
            enum:
            - frequency_cap
            - quiet_hours
            - warm_up
            - trial_waves
            type: string
            description: |-
              * `frequency_cap` - The frequency cap, down to one message a day
              * `quiet_hours` - Quiet hours
              * `warm_up` - Warm-up
              * `trial_waves` - Trial waves
            x-spec-enum-id: 17781c763e0d82bd
      required:
      - exemptions
    Figures:
      type: object
      properties:
        messages:
          type: integer
          description: Messages
        sent:
          type: integer
          description: Sent
        delivered:
          type: integer
          description: Delivered
        read:
          type: integer
          description: Read
        replied:
          type: integer
          description: Replied
        tapped:
          type: integer
          description: Tapped a button
        clicked:
          type: integer
          description: Clicked a link
        opted_out:
          type: integer
          description: Opted out
        marketing_sent:
          type: integer
          description: Marketing sent
        capped:
          type: integer
          description: Capped by Meta
        unreachable:
          type: integer
          description: Unreachable
        failed:
          type: integer
          description: Failed
        left_out:
          type: integer
          description: Left out
        pending:
          type: integer
          description: On the way
        charged:
          type: integer
          description: Charged by Meta
        spared:
          type: integer
          description: Left out, and so not paid for
        orders:
          type: integer
          description: Orders
        cost:
          type: array
          items:
            $ref: '#/components/schemas/Amount'
          description: Of delivered messages, by currency.
        cost_is_estimate:
          type: boolean
        saved:
          type: array
          items:
            $ref: '#/components/schemas/Amount'
          description: The most that the `spared` messages would have cost.
        revenue:
          type: array
          items:
            $ref: '#/components/schemas/Amount'
      required:
      - capped
      - charged
      - clicked
      - cost
      - cost_is_estimate
      - delivered
      - failed
      - left_out
      - marketing_sent
      - messages
      - opted_out
      - orders
      - pending
      - read
      - replied
      - revenue
      - saved
      - sent
      - spared
      - tapped
      - unreachable
    Finding:
      type: object
      properties:
        severity:
          enum:
          - critical
          - warning
          - normal
          type: string
          x-spec-enum-id: f4584a50c637a6f1
          description: |-
            `normal` needs no action.

            * `critical` - critical
            * `warning` - warning
            * `normal` - normal
        scope:
          enum:
          - account
          - number
          - template
          - list
          - request
          - platform
          - person
          type: string
          x-spec-enum-id: 01397bffeeb53052
          description: |-
            What is at fault.

            * `account` - account
            * `number` - number
            * `template` - template
            * `list` - list
            * `request` - request
            * `platform` - platform
            * `person` - person
        error_code:
          type: integer
          nullable: true
          description: Meta's code.
        meta_message:
          type: string
          description: Meta's own words.
        count:
          type: integer
          description: 'The messages concerned: failed, or kept waiting.'
        title:
          type: string
        summary:
          type: string
        advice:
          type: string
        source:
          type: string
          nullable: true
          description: The name of the list responsible.
        template:
          type: string
          nullable: true
          description: The name of the template responsible.
        channel:
          type: string
          nullable: true
        rows:
          type: array
          items:
            type: object
            properties:
              label:
                type: string
              url:
                type: string
          description: Pages that list the messages.
        fix:
          type: object
          properties:
            label:
              type: string
            url:
              type: string
          nullable: true
          description: The page on which to put it right.
      required:
      - advice
      - channel
      - count
      - error_code
      - fix
      - meta_message
      - rows
      - scope
      - severity
      - source
      - summary
      - template
      - title
    FixRequest:
      type: object
      properties:
        fix:
          type: string
          minLength: 1
          description: The `fix` of one of the check's warnings.
      required:
      - fix
    FollowUpRequest:
      type: object
      properties:
        who:
          enum:
          - not_read
          - not_clicked
          - clicked
          - replied
          type: string
          description: |-
            * `not_read` - not_read
            * `not_clicked` - not_clicked
            * `clicked` - clicked
            * `replied` - replied
          x-spec-enum-id: 493c7c9e9f6c28a4
      required:
      - who
    Followed:
      type: object
      properties:
        who:
          enum:
          - not_read
          - not_clicked
          - clicked
          - replied
          type: string
          description: |-
            * `not_read` - not_read
            * `not_clicked` - not_clicked
            * `clicked` - clicked
            * `replied` - replied
          x-spec-enum-id: 493c7c9e9f6c28a4
        campaign:
          type: string
      required:
      - campaign
      - who
    FollowedRequest:
      type: object
      properties:
        who:
          enum:
          - not_read
          - not_clicked
          - clicked
          - replied
          type: string
          description: |-
            * `not_read` - not_read
            * `not_clicked` - not_clicked
            * `clicked` - clicked
            * `replied` - replied
          x-spec-enum-id: 493c7c9e9f6c28a4
        campaign:
          type: string
          minLength: 1
      required:
      - campaign
      - who
    Forecast:
      type: object
      properties:
        audience:
          type: integer
        sendable:
          type: integer
          description: Those who must wait included.
        waiting:
          type: object
          additionalProperties:
            type: integer
        suppressed:
          type: object
          additionalProperties:
            type: integer
      required:
      - audience
      - sendable
      - suppressed
      - waiting
    FreeWindow:
      type: object
      properties:
        phase:
          enum:
          - awaits_reply
          - missed
          - open
          - ended
          type: string
          description: |-
            * `awaits_reply` - awaits_reply
            * `missed` - missed
            * `open` - open
            * `ended` - ended
          x-spec-enum-id: deaae07307469d47
        until:
          type: string
          format: date-time
          description: The last moment for our reply, or the window's end after one.
      required:
      - phase
      - until
    FrequencyCap:
      type: object
      properties:
        messages:
          type: integer
          maximum: 1000
          minimum: 1
          default: 1
        days:
          type: integer
          maximum: 365
          minimum: 1
          default: 7
    FrequencyCapRequest:
      type: object
      properties:
        messages:
          type: integer
          maximum: 1000
          minimum: 1
          default: 1
        days:
          type: integer
          maximum: 365
          minimum: 1
          default: 7
    FulfilmentTrigger:
      type: object
      description: A shopify order is shipped or delivered.
      properties:
        parcel:
          enum:
          - out_for_delivery
          - delivered
          type: string
          x-spec-enum-id: e4c0c9636f9fa6cc
          title: When the parcel
          description: |-
            The later steps need a carrier that reports them to Shopify.

            * `out_for_delivery` - out_for_delivery
            * `delivered` - delivered
        type:
          type: string
          pattern: ^fulfilment$
      required:
      - type
    FulfilmentTriggerRequest:
      type: object
      description: A shopify order is shipped or delivered.
      properties:
        parcel:
          enum:
          - out_for_delivery
          - delivered
          type: string
          x-spec-enum-id: e4c0c9636f9fa6cc
          title: When the parcel
          description: |-
            The later steps need a carrier that reports them to Shopify.

            * `out_for_delivery` - out_for_delivery
            * `delivered` - delivered
        type:
          type: string
          minLength: 1
          pattern: ^fulfilment$
      required:
      - type
    GateReason:
      type: object
      properties:
        code:
          type: string
        title:
          type: string
        reason:
          type: string
        advice:
          type: string
      required:
      - advice
      - code
      - reason
      - title
    GroupMember:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        phone:
          type: string
        reason_code:
          type: string
          nullable: true
      required:
      - id
      - name
      - phone
      - reason_code
    GroupPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/GroupMember'
        next:
          type: string
          format: uri
          nullable: true
      required:
      - next
      - results
    HealthDay:
      type: object
      properties:
        date:
          type: string
          format: date
        quality:
          type: string
          description: Meta's word. Empty where there is no record.
        messaging_limit:
          type: integer
          nullable: true
        sent:
          type: integer
          description: Without those that failed.
        delivered:
          type: integer
        failed:
          type: integer
        errors:
          type: object
          additionalProperties:
            type: integer
          description: By Meta's code.
        campaigns:
          type: array
          items:
            type: string
          readOnly: true
          description: The names of those that began that day.
      required:
      - campaigns
      - date
      - delivered
      - errors
      - failed
      - messaging_limit
      - quality
      - sent
    HeldSourceRequest:
      type: object
      properties:
        source:
          type: string
          minLength: 1
          description: One of the campaign's `held_sources`.
      required:
      - source
    HeldWork:
      type: object
      properties:
        messages:
          type: integer
          description: Queued messages outside campaigns and sequences.
        events:
          type: integer
          description: Events and timers that rules and other automations had yet
            to act on.
        assistant_turns:
          type: integer
        webhook_calls:
          type: integer
      required:
      - assistant_turns
      - events
      - messages
      - webhook_calls
    Import:
      type: object
      properties:
        id:
          type: string
        status:
          type: string
          readOnly: true
          description: pending, running, done or failed.
        stage:
          enum:
          - reading
          - checking
          - preview
          - importing
          - done
          - failed
          - undoing
          - undone
          type: string
          description: |-
            * `reading` - Reading the file
            * `checking` - Checking the rows
            * `preview` - Waiting for you
            * `importing` - Importing
            * `done` - Imported
            * `failed` - Failed
            * `undoing` - Undoing
            * `undone` - Undone
          x-spec-enum-id: 61b1ef613ef7863b
        error:
          type: string
          nullable: true
          readOnly: true
        file_name:
          type: string
          maxLength: 255
        source:
          type: string
        country:
          type: string
          maxLength: 2
        opt_in_source:
          type: string
        created_at:
          type: string
          format: date-time
        finished_at:
          type: string
          format: date-time
          nullable: true
        rows_total:
          type: integer
          maximum: 2147483647
          minimum: 0
        rows_done:
          type: integer
          maximum: 2147483647
          minimum: 0
        created:
          type: integer
          maximum: 2147483647
          minimum: 0
        updated:
          type: integer
          maximum: 2147483647
          minimum: 0
        duplicates:
          type: integer
          maximum: 2147483647
          minimum: 0
        rejected_count:
          type: integer
        warning_count:
          type: integer
        opted_out:
          type: integer
          maximum: 2147483647
          minimum: 0
        can_receive:
          type: integer
          maximum: 2147483647
          minimum: 0
        removed:
          type: integer
          maximum: 2147483647
          minimum: 0
        kept:
          type: integer
          maximum: 2147483647
          minimum: 0
        rejected:
          type: array
          items:
            $ref: '#/components/schemas/ImportProblem'
          readOnly: true
          description: The first 1,000.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ImportProblem'
          readOnly: true
          description: The first 1,000.
      required:
      - country
      - error
      - file_name
      - id
      - rejected
      - rejected_count
      - source
      - status
      - warning_count
      - warnings
    ImportColumn:
      type: object
      properties:
        index:
          type: integer
        heading:
          type: string
        use:
          enum:
          - phone
          - name
          - first_name
          - middle_name
          - last_name
          - country
          - tags
          - consent
          - other_consent
          - refusal
          - as_exported
          - field
          - ignore
          type: string
          description: |-
            * `phone` - phone
            * `name` - name
            * `first_name` - first_name
            * `middle_name` - middle_name
            * `last_name` - last_name
            * `country` - country
            * `tags` - tags
            * `consent` - consent
            * `other_consent` - other_consent
            * `refusal` - refusal
            * `as_exported` - as_exported
            * `field` - field
            * `ignore` - ignore
          x-spec-enum-id: 4a69a5a9f489bf15
        examples:
          type: array
          items:
            type: string
        kind:
          type: string
        day_first:
          type: boolean
          description: How its dates are read.
        doubt:
          type: string
          description: A value that reads two ways.
      required:
      - day_first
      - doubt
      - examples
      - heading
      - index
      - kind
      - use
    ImportPreview:
      type: object
      properties:
        columns:
          type: array
          items:
            $ref: '#/components/schemas/ImportColumn'
        people:
          type: array
          items:
            $ref: '#/components/schemas/ImportedPerson'
          description: The first few, as they would be saved.
      required:
      - columns
      - people
    ImportProblem:
      type: object
      properties:
        row:
          type: integer
          maximum: 2147483647
          minimum: 0
        column:
          type: string
        value:
          type: string
        cause:
          type: string
          maxLength: 30
        message:
          type: string
      required:
      - cause
      - message
      - row
    ImportSummary:
      type: object
      properties:
        id:
          type: string
        status:
          type: string
          readOnly: true
          description: pending, running, done or failed.
        stage:
          enum:
          - reading
          - checking
          - preview
          - importing
          - done
          - failed
          - undoing
          - undone
          type: string
          description: |-
            * `reading` - Reading the file
            * `checking` - Checking the rows
            * `preview` - Waiting for you
            * `importing` - Importing
            * `done` - Imported
            * `failed` - Failed
            * `undoing` - Undoing
            * `undone` - Undone
          x-spec-enum-id: 61b1ef613ef7863b
        error:
          type: string
          nullable: true
          readOnly: true
        file_name:
          type: string
          maxLength: 255
        source:
          type: string
        country:
          type: string
          maxLength: 2
        opt_in_source:
          type: string
        created_at:
          type: string
          format: date-time
        finished_at:
          type: string
          format: date-time
          nullable: true
        rows_total:
          type: integer
          maximum: 2147483647
          minimum: 0
        rows_done:
          type: integer
          maximum: 2147483647
          minimum: 0
        created:
          type: integer
          maximum: 2147483647
          minimum: 0
        updated:
          type: integer
          maximum: 2147483647
          minimum: 0
        duplicates:
          type: integer
          maximum: 2147483647
          minimum: 0
        rejected_count:
          type: integer
        warning_count:
          type: integer
        opted_out:
          type: integer
          maximum: 2147483647
          minimum: 0
        can_receive:
          type: integer
          maximum: 2147483647
          minimum: 0
        removed:
          type: integer
          maximum: 2147483647
          minimum: 0
        kept:
          type: integer
          maximum: 2147483647
          minimum: 0
      required:
      - country
      - error
      - file_name
      - id
      - rejected_count
      - source
      - status
      - warning_count
    ImportedPerson:
      type: object
      properties:
        row:
          type: integer
        phone:
          type: string
        name:
          type: string
        tags:
          type: array
          items:
            type: string
        fields:
          type: object
          additionalProperties: {}
      required:
      - fields
      - name
      - phone
      - row
      - tags
    Incident:
      type: object
      properties:
        id:
          type: string
        channel:
          type: string
        began_at:
          type: string
          format: date-time
        last_error_at:
          type: string
          format: date-time
        meta_message:
          type: string
        quality:
          type: string
          description: The number's rating at the time.
        held_at:
          type: string
          format: date-time
          nullable: true
        ended_at:
          type: string
          format: date-time
          nullable: true
        ending:
          type: string
          description: '`recovered`, `restricted_again` or `closed`. Empty while it
            is open.'
      required:
      - began_at
      - channel
      - ended_at
      - ending
      - held_at
      - id
      - last_error_at
      - meta_message
      - quality
    IncidentCause:
      type: object
      properties:
        code:
          type: string
        sentence:
          type: string
        source:
          type: string
          nullable: true
      required:
      - code
      - sentence
      - source
    IncidentCauses:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/IncidentCause'
        next:
          type: string
          format: uri
          nullable: true
      required:
      - next
      - results
    IncidentEndRequest:
      type: object
      properties:
        cancel_single_offers:
          type: boolean
          default: false
    Invitation:
      type: object
      properties:
        role:
          enum:
          - viewer
          - agent
          - marketer
          - admin
          - owner
          type: string
          description: |-
            * `viewer` - Viewer
            * `agent` - Agent
            * `marketer` - Marketer
            * `admin` - Admin
            * `owner` - Owner
          x-spec-enum-id: 93b29fc9fee43390
        id:
          type: string
          readOnly: true
        email:
          type: string
        expires_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - email
      - expires_at
      - id
      - role
    InvitationRequest:
      type: object
      properties:
        role:
          enum:
          - viewer
          - agent
          - marketer
          - admin
          - owner
          type: string
          description: |-
            * `viewer` - Viewer
            * `agent` - Agent
            * `marketer` - Marketer
            * `admin` - Admin
            * `owner` - Owner
          x-spec-enum-id: 93b29fc9fee43390
        email:
          type: string
          minLength: 1
      required:
      - email
      - role
    KeyOrderRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 50
        scopes:
          type: array
          items:
            enum:
            - contacts:read
            - contacts:write
            - orders:read
            - orders:write
            - messages:read
            - messages:write
            - campaigns:read
            - campaigns:write
            - automations:read
            - automations:write
            - settings:read
            - settings:write
            type: string
            description: |-
              * `contacts:read` - contacts:read
              * `contacts:write` - contacts:write
              * `orders:read` - orders:read
              * `orders:write` - orders:write
              * `messages:read` - messages:read
              * `messages:write` - messages:write
              * `campaigns:read` - campaigns:read
              * `campaigns:write` - campaigns:write
              * `automations:read` - automations:read
              * `automations:write` - automations:write
              * `settings:read` - settings:read
              * `settings:write` - settings:write
            x-spec-enum-id: 83297bca738155ce
          nullable: true
          description: Null for full access.
      required:
      - name
      - scopes
    KeywordTrigger:
      type: object
      description: Someone writes a keyword.
      properties:
        keywords:
          type: array
          items:
            type: string
            maxLength: 200
          description: Capitals, accents and punctuation make no difference.
          maxItems: 200
        anywhere:
          type: boolean
          default: false
          title: Also inside a longer message
        channel:
          type: string
          title: Written to
        type:
          type: string
          pattern: ^keyword$
      required:
      - keywords
      - type
    KeywordTriggerRequest:
      type: object
      description: Someone writes a keyword.
      properties:
        keywords:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 200
          description: Capitals, accents and punctuation make no difference.
          maxItems: 200
        anywhere:
          type: boolean
          default: false
          title: Also inside a longer message
        channel:
          type: string
          title: Written to
        type:
          type: string
          minLength: 1
          pattern: ^keyword$
      required:
      - keywords
      - type
    LinkChat:
      type: object
      properties:
        id:
          type: string
        contact:
          type: string
          nullable: true
        phone:
          type: string
          nullable: true
        at:
          type: string
          format: date-time
        answer:
          enum:
          - 'yes'
          - 'no'
          - ''
          type: string
          description: |-
            * `yes` - Opted in
            * `no` - Said no
          x-spec-enum-id: f0d5bec896c9de53
        click_id:
          type: string
          description: Meta's `ctwa_clid`.
        free_window:
          allOf:
          - $ref: '#/components/schemas/FreeWindow'
          nullable: true
          readOnly: true
      required:
      - answer
      - at
      - click_id
      - contact
      - free_window
      - id
      - phone
    Member:
      type: object
      properties:
        role:
          enum:
          - viewer
          - agent
          - marketer
          - admin
          - owner
          type: string
          description: |-
            * `viewer` - Viewer
            * `agent` - Agent
            * `marketer` - Marketer
            * `admin` - Admin
            * `owner` - Owner
          x-spec-enum-id: 93b29fc9fee43390
        id:
          type: string
        email:
          type: string
        name:
          type: string
        two_factor:
          type: boolean
          readOnly: true
          description: Whether they sign in with a second factor.
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - email
      - id
      - name
      - role
      - two_factor
    MergeRequest:
      type: object
      properties:
        other:
          type: string
          description: The contact that goes.
        preview:
          type: boolean
          default: false
          description: Show the result, and change nothing.
      required:
      - other
    Merged:
      type: object
      properties:
        id:
          type: string
        phone:
          type: string
          nullable: true
        user_id:
          type: string
          nullable: true
          description: Where messages go while there is no phone.
        name:
          type: string
        tags:
          type: array
          items:
            type: string
        fields:
          type: object
          additionalProperties: {}
        sources:
          type: array
          items:
            type: string
        marketing:
          enum:
          - opted_in
          - opted_out
          - none
          type: string
          description: |-
            * `opted_in` - opted_in
            * `opted_out` - opted_out
            * `none` - none
          x-spec-enum-id: 3cb9dd0e4406f458
        opt_in:
          allOf:
          - $ref: '#/components/schemas/OptIn'
          nullable: true
        opt_out_review:
          type: boolean
        blocked:
          type: boolean
        is_test_number:
          type: boolean
        last_delivered_at:
          type: string
          format: date-time
          nullable: true
        last_read_at:
          type: string
          format: date-time
          nullable: true
        last_replied_at:
          type: string
          format: date-time
          nullable: true
        last_clicked_at:
          type: string
          format: date-time
          nullable: true
        last_order_at:
          type: string
          format: date-time
          nullable: true
        created_at:
          type: string
          format: date-time
          nullable: true
        retired_at:
          type: string
          format: date-time
          nullable: true
        lost:
          type: object
          additionalProperties: {}
          description: The other's details that the result does not have.
      required:
      - blocked
      - created_at
      - fields
      - id
      - is_test_number
      - last_clicked_at
      - last_delivered_at
      - last_order_at
      - last_read_at
      - last_replied_at
      - marketing
      - name
      - opt_in
      - opt_out_review
      - phone
      - retired_at
      - sources
      - tags
      - user_id
    MessageRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        channel:
          type: string
        to:
          type: string
          minLength: 1
          description: A phone number, or a business-scoped user id.
          maxLength: 200
        template:
          type: string
          minLength: 1
          description: The template's name.
        language:
          type: string
          minLength: 1
          description: Needed when the template has several.
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
        text:
          type: string
          minLength: 1
          description: With a file, its caption.
        file:
          type: string
          description: The id of an image, video, recording or document from files/.
      required:
      - channel
      - to
    MessageTrigger:
      type: object
      description: Someone writes anything.
      properties:
        first_only:
          type: boolean
          default: false
          title: Only their first message ever
        opens:
          type: string
          format: time
          title: Only while you are closed. You open at
        closes:
          type: string
          format: time
          title: and close at
        open_days:
          type: array
          items:
            enum:
            - mon
            - tue
            - wed
            - thu
            - fri
            - sat
            - sun
            type: string
            description: |-
              * `mon` - Monday
              * `tue` - Tuesday
              * `wed` - Wednesday
              * `thu` - Thursday
              * `fri` - Friday
              * `sat` - Saturday
              * `sun` - Sunday
            x-spec-enum-id: f172195e98fefd63
          default:
          - mon
          - tue
          - wed
          - thu
          - fri
          - sat
          - sun
          title: 'on'
          maxItems: 7
        channel:
          type: string
          title: Written to
        type:
          type: string
          pattern: ^message$
      required:
      - type
    MessageTriggerRequest:
      type: object
      description: Someone writes anything.
      properties:
        first_only:
          type: boolean
          default: false
          title: Only their first message ever
        opens:
          type: string
          format: time
          title: Only while you are closed. You open at
        closes:
          type: string
          format: time
          title: and close at
        open_days:
          type: array
          items:
            enum:
            - mon
            - tue
            - wed
            - thu
            - fri
            - sat
            - sun
            type: string
            description: |-
              * `mon` - Monday
              * `tue` - Tuesday
              * `wed` - Wednesday
              * `thu` - Thursday
              * `fri` - Friday
              * `sat` - Saturday
              * `sun` - Sunday
            x-spec-enum-id: f172195e98fefd63
          default:
          - mon
          - tue
          - wed
          - thu
          - fri
          - sat
          - sun
          title: 'on'
          maxItems: 7
        channel:
          type: string
          title: Written to
        type:
          type: string
          minLength: 1
          pattern: ^message$
      required:
      - type
    Need:
      type: object
      properties:
        kind:
          type: string
          description: '`alerts`, `handed_over`, `unread`, `doubts` or `templates`.'
        count:
          type: integer
        words:
          type: string
      required:
      - count
      - kind
      - words
    NewApiKey:
      type: object
      properties:
        name:
          type: string
          maxLength: 50
        scopes:
          type: array
          items:
            enum:
            - contacts:read
            - contacts:write
            - orders:read
            - orders:write
            - messages:read
            - messages:write
            - campaigns:read
            - campaigns:write
            - automations:read
            - automations:write
            - settings:read
            - settings:write
            type: string
            description: |-
              * `contacts:read` - contacts:read
              * `contacts:write` - contacts:write
              * `orders:read` - orders:read
              * `orders:write` - orders:write
              * `messages:read` - messages:read
              * `messages:write` - messages:write
              * `campaigns:read` - campaigns:read
              * `campaigns:write` - campaigns:write
              * `automations:read` - automations:read
              * `automations:write` - automations:write
              * `settings:read` - settings:read
              * `settings:write` - settings:write
            x-spec-enum-id: 83297bca738155ce
          nullable: true
          description: Null for full access.
        prefix:
          type: string
          description: The key's part before the dot.
        created_at:
          type: string
          format: date-time
        last_used_at:
          type: string
          format: date-time
          nullable: true
          description: To within five minutes.
        revoked:
          type: boolean
        key:
          type: string
          description: Shown this once.
      required:
      - created_at
      - key
      - last_used_at
      - name
      - prefix
      - revoked
      - scopes
    NewChatLinkRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        text:
          type: string
          minLength: 1
          description: What is typed for them.
          maxLength: 200
        tag:
          type: string
          maxLength: 100
        asks_opt_in:
          type: boolean
          description: True for a new link unless given.
        question:
          type: string
          minLength: 1
          maxLength: 1024
        yes_label:
          type: string
          minLength: 1
          maxLength: 20
        no_label:
          type: string
          minLength: 1
          maxLength: 20
        after_yes:
          type: string
          maxLength: 1024
        after_no:
          type: string
          maxLength: 1024
        channel:
          type: string
        with_code:
          type: boolean
          default: true
          description: Without one, only the exact text is counted.
      required:
      - channel
      - name
      - text
    NewContactNoteRequest:
      type: object
      properties:
        contact:
          type: string
        text:
          type: string
          minLength: 1
          maxLength: 5000
      required:
      - contact
      - text
    NewConversationRequest:
      type: object
      properties:
        channel:
          type: string
        contact:
          type: string
      required:
      - channel
      - contact
    NewFieldRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        type:
          enum:
          - text
          - number
          - date
          - boolean
          type: string
          description: |-
            * `text` - Text
            * `number` - Number
            * `date` - Date
            * `boolean` - Yes or no
          x-spec-enum-id: 1feb444833fb7623
      required:
      - name
      - type
    NewFileRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
      required:
      - file
    NewInvitation:
      type: object
      properties:
        role:
          enum:
          - viewer
          - agent
          - marketer
          - admin
          - owner
          type: string
          description: |-
            * `viewer` - Viewer
            * `agent` - Agent
            * `marketer` - Marketer
            * `admin` - Admin
            * `owner` - Owner
          x-spec-enum-id: 93b29fc9fee43390
        id:
          type: string
          readOnly: true
        email:
          type: string
        expires_at:
          type: string
          format: date-time
          readOnly: true
        link:
          type: string
          description: Shown this once. It works once, within seven days.
        emailed:
          type: boolean
          description: If not, pass the link on yourself.
      required:
      - email
      - emailed
      - expires_at
      - id
      - link
      - role
    NewSequenceRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        trigger:
          enum:
          - none
          - segment
          - tag
          type: string
          description: |-
            * `none` - Only those added by hand, by a rule or through the API
            * `segment` - People who enter a segment
            * `tag` - People who get a tag
          x-spec-enum-id: c941ce03a7f403ee
        segment:
          type: string
          nullable: true
        tag:
          type: string
          maxLength: 100
        repeats:
          type: boolean
          description: People may go through it again.
        exit_on_reply:
          type: boolean
        exit_on_order:
          type: boolean
        exit_on_opt_out:
          type: boolean
        stale_hours:
          type: integer
          maximum: 336
          minimum: 1
          description: A message later than this is dropped.
        channel:
          type: string
        steps:
          type: array
          items:
            $ref: '#/components/schemas/SequenceStepRequest'
          maxItems: 30
        draft:
          type: boolean
          default: false
          description: Otherwise it is live at once.
      required:
      - channel
      - name
      - steps
    NewTemplateDraftRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          maxLength: 5000
        language:
          type: string
          maxLength: 20
        category:
          enum:
          - MARKETING
          - UTILITY
          - AUTHENTICATION
          type: string
          description: |-
            * `MARKETING` - Marketing
            * `UTILITY` - Utility
            * `AUTHENTICATION` - Authentication
          x-spec-enum-id: dc6caaf7e886eb8a
        header:
          enum:
          - none
          - text
          - image
          - video
          - document
          type: string
          description: |-
            * `none` - None
            * `text` - Heading
            * `image` - Image
            * `video` - Video
            * `document` - Document
          x-spec-enum-id: 8dddd9d1a9dd8b4e
        header_text:
          type: string
          maxLength: 5000
        header_file:
          type: string
          description: The id that POST files/ gave.
        body:
          type: string
          maxLength: 5000
        footer:
          type: string
          maxLength: 5000
        buttons:
          type: array
          items:
            $ref: '#/components/schemas/TemplateButtonRequest'
          maxItems: 12
        cards:
          type: array
          items:
            $ref: '#/components/schemas/TemplateCardRequest'
          maxItems: 12
        card_media:
          enum:
          - image
          - video
          type: string
          description: |-
            * `image` - image
            * `video` - video
          x-spec-enum-id: 6e852665ef9e39ff
        examples:
          type: object
          additionalProperties:
            type: string
            maxLength: 5000
          description: By the variable's key.
        security_advice:
          type: boolean
        expires_minutes:
          type: integer
          maximum: 999999
          minimum: 0
          nullable: true
        code_button:
          type: string
          maxLength: 5000
        channel:
          type: string
        starter:
          type: string
          minLength: 1
          description: A starter's name. The other keys override its own.
      required:
      - channel
    NextTier:
      type: object
      properties:
        limit:
          type: integer
          nullable: true
          description: Null is unlimited.
        needed:
          type: integer
          description: People to deliver to outside a service window, within `days`.
        days:
          type: integer
        reached:
          type: integer
        by_verification:
          type: boolean
          description: Verifying the business is another way there.
      required:
      - by_verification
      - days
      - limit
      - needed
      - reached
    NotifyAction:
      type: object
      description: Notify the team.
      properties:
        text:
          type: string
          title: The alert's words
          description: It shows at the top of every page and is emailed to admins,
            at most once an hour.
          maxLength: 200
        type:
          type: string
          pattern: ^notify$
      required:
      - text
      - type
    NotifyActionRequest:
      type: object
      description: Notify the team.
      properties:
        text:
          type: string
          minLength: 1
          title: The alert's words
          description: It shows at the top of every page and is emailed to admins,
            at most once an hour.
          maxLength: 200
        type:
          type: string
          minLength: 1
          pattern: ^notify$
      required:
      - text
      - type
    NumberHealth:
      type: object
      properties:
        quality_rating:
          type: string
        sending:
          enum:
          - open
          - held
          - recovering
          type: string
          description: |-
            * `open` - Open
            * `held` - Held
            * `recovering` - Recovering
          x-spec-enum-id: 17b118ccc7062aa3
        incident:
          type: string
          nullable: true
          description: Its open spam restriction.
        messaging_limit:
          type: integer
          nullable: true
        limit_used:
          type: integer
          description: People in the last 24 hours, from all that share the limit.
        next_tier:
          allOf:
          - $ref: '#/components/schemas/NextTier'
          nullable: true
        warm_up:
          allOf:
          - $ref: '#/components/schemas/WarmUpToday'
          nullable: true
        days:
          type: array
          items:
            $ref: '#/components/schemas/HealthDay'
          description: Oldest first. The last is today.
      required:
      - days
      - incident
      - limit_used
      - messaging_limit
      - next_tier
      - quality_rating
      - sending
      - warm_up
    OneContactRequest:
      type: object
      properties:
        contact:
          type: string
      required:
      - contact
    OptIn:
      type: object
      properties:
        source:
          type: string
          description: Where they agreed.
          maxLength: 500
        at:
          type: string
          format: date-time
          nullable: true
          description: Without it, it is attested.
        evidence:
          type: string
          nullable: true
          maxLength: 5000
      required:
      - source
    OptInRequest:
      type: object
      properties:
        source:
          type: string
          minLength: 1
          description: Where they agreed.
          maxLength: 500
        at:
          type: string
          format: date-time
          nullable: true
          description: Without it, it is attested.
        evidence:
          type: string
          nullable: true
          maxLength: 5000
      required:
      - source
    OptInTrigger:
      type: object
      description: Someone opts in.
      properties:
        type:
          type: string
          pattern: ^opt_in$
      required:
      - type
    OptInTriggerRequest:
      type: object
      description: Someone opts in.
      properties:
        type:
          type: string
          minLength: 1
          pattern: ^opt_in$
      required:
      - type
    OptOut:
      type: object
      properties:
        phone:
          type: string
          description: A number, or a user id.
          maxLength: 200
        marketing:
          type: string
          readOnly: true
          default: opted_out
      required:
      - marketing
      - phone
    OptOutList:
      type: object
      properties:
        id:
          type: string
        status:
          type: string
          description: reading, checking, preview, applying, done or failed.
        error:
          type: string
        file_name:
          type: string
          maxLength: 255
        country:
          type: string
          maxLength: 2
        created_at:
          type: string
          format: date-time
        confirmed_at:
          type: string
          format: date-time
          nullable: true
        unread_sheets: {}
        numbers:
          type: integer
          maximum: 2147483647
          minimum: 0
        already_opted_out:
          type: integer
          maximum: 2147483647
          minimum: 0
        contacts:
          type: integer
          maximum: 2147483647
          minimum: 0
        duplicates:
          type: integer
          maximum: 2147483647
          minimum: 0
        rejected_count:
          type: integer
        rejected:
          type: array
          items:
            $ref: '#/components/schemas/RejectedOptOut'
          readOnly: true
          description: The first 1,000.
      required:
      - country
      - file_name
      - id
      - rejected
      - rejected_count
      - status
    OptOutRequest:
      type: object
      properties:
        phone:
          type: string
          minLength: 1
          description: A number, or a user id.
          maxLength: 200
        evidence:
          type: string
          writeOnly: true
          default: ''
          maxLength: 5000
      required:
      - phone
    OptOutUploadRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
        country:
          type: string
          default: ''
          description: For numbers without a country code.
      required:
      - file
    Order:
      type: object
      properties:
        id:
          type: string
          readOnly: true
        external_id:
          type: string
          description: Your own id for the order.
          maxLength: 255
        contact:
          type: string
          readOnly: true
        phone:
          type: string
          nullable: true
          description: Needed for a new order.
          maxLength: 200
        number:
          type: string
          nullable: true
          description: What the customer calls it.
          maxLength: 255
        placed_at:
          type: string
          format: date-time
          nullable: true
          description: Now, if a new order leaves it out.
        total:
          type: string
          format: decimal
          pattern: ^-?\d{0,15}(?:\.\d{0,3})?$
          nullable: true
          description: Needed for a new order.
        currency:
          type: string
          nullable: true
          description: Needed for a new order.
          pattern: ^[A-Za-z]{3}$
        cancelled:
          type: boolean
          nullable: true
        city:
          type: string
          nullable: true
          maxLength: 255
        cash_on_delivery:
          type: boolean
          nullable: true
          description: It is still to be paid for, at the door.
        status_link:
          nullable: true
          description: Your page about the order.
          oneOf:
          - type: string
            maxLength: 2000
            pattern: ^https?://\S+$
          - type: string
            maxLength: 0
        lines:
          type: array
          items:
            $ref: '#/components/schemas/OrderLine'
          nullable: true
        changed_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - changed_at
      - contact
      - external_id
      - id
    OrderLine:
      type: object
      properties:
        product:
          type: string
          maxLength: 255
        category:
          type: string
          nullable: true
          maxLength: 255
        sku:
          type: string
          nullable: true
          maxLength: 255
        quantity:
          type: integer
          maximum: 1000000000
          minimum: 0
          nullable: true
        price:
          type: string
          format: decimal
          pattern: ^-?\d{0,15}(?:\.\d{0,3})?$
          nullable: true
          description: Of one.
      required:
      - product
    OrderLineRequest:
      type: object
      properties:
        product:
          type: string
          minLength: 1
          maxLength: 255
        category:
          type: string
          nullable: true
          maxLength: 255
        sku:
          type: string
          nullable: true
          maxLength: 255
        quantity:
          type: integer
          maximum: 1000000000
          minimum: 0
          nullable: true
        price:
          type: string
          format: decimal
          pattern: ^-?\d{0,15}(?:\.\d{0,3})?$
          nullable: true
          description: Of one.
      required:
      - product
    OrderRequest:
      type: object
      properties:
        external_id:
          type: string
          minLength: 1
          description: Your own id for the order.
          maxLength: 255
        phone:
          type: string
          nullable: true
          minLength: 1
          description: Needed for a new order.
          maxLength: 200
        name:
          type: string
          writeOnly: true
          nullable: true
          description: The buyer's.
          maxLength: 200
        number:
          type: string
          nullable: true
          description: What the customer calls it.
          maxLength: 255
        placed_at:
          type: string
          format: date-time
          nullable: true
          description: Now, if a new order leaves it out.
        total:
          type: string
          format: decimal
          pattern: ^-?\d{0,15}(?:\.\d{0,3})?$
          nullable: true
          description: Needed for a new order.
        currency:
          type: string
          nullable: true
          minLength: 1
          description: Needed for a new order.
          pattern: ^[A-Za-z]{3}$
        cancelled:
          type: boolean
          nullable: true
        city:
          type: string
          nullable: true
          maxLength: 255
        cash_on_delivery:
          type: boolean
          nullable: true
          description: It is still to be paid for, at the door.
        status_link:
          nullable: true
          description: Your page about the order.
          oneOf:
          - type: string
            maxLength: 2000
            pattern: ^https?://\S+$
          - type: string
            maxLength: 0
        lines:
          type: array
          items:
            $ref: '#/components/schemas/OrderLineRequest'
          nullable: true
        is_backfill:
          type: boolean
          writeOnly: true
          nullable: true
          description: True when you load past orders, so that they start no rule.
      required:
      - external_id
    OrderTrigger:
      type: object
      description: Someone places an order.
      properties:
        payment:
          enum:
          - cash_on_delivery
          - other
          type: string
          description: |-
            * `cash_on_delivery` - cash_on_delivery
            * `other` - other
          x-spec-enum-id: 46ff4fff3e2f7277
          title: Paid by
        type:
          type: string
          pattern: ^order$
      required:
      - type
    OrderTriggerRequest:
      type: object
      description: Someone places an order.
      properties:
        payment:
          enum:
          - cash_on_delivery
          - other
          type: string
          description: |-
            * `cash_on_delivery` - cash_on_delivery
            * `other` - other
          x-spec-enum-id: 46ff4fff3e2f7277
          title: Paid by
        type:
          type: string
          minLength: 1
          pattern: ^order$
      required:
      - type
    OtherNumber:
      type: object
      properties:
        phone:
          type: string
          maxLength: 200
      required:
      - phone
    OtherNumberRequest:
      type: object
      properties:
        phone:
          type: string
          minLength: 1
          maxLength: 200
      required:
      - phone
    OtherNumbers:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/OtherNumber'
        next:
          type: string
          format: uri
          nullable: true
      required:
      - next
      - results
    Overview:
      type: object
      properties:
        troubles:
          type: array
          items:
            type: string
          description: The worst first. Empty when healthy.
        needs:
          type: array
          items:
            $ref: '#/components/schemas/Need'
        running_campaigns:
          type: array
          items:
            type: string
          description: Their ids.
        totals:
          $ref: '#/components/schemas/Figures'
        days:
          type: array
          items:
            $ref: '#/components/schemas/ReportLine'
          description: Each `value` is a date.
      required:
      - days
      - needs
      - running_campaigns
      - totals
      - troubles
    PaginatedAlertList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Alert'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedAssistantAnswerList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/AssistantAnswer'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedAssistantTurnList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/AssistantTurn'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedAuditEntryList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/AuditEntry'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedBulkJobList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BulkJob'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedCampaignList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Campaign'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedChannelList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Channel'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedChatLinkList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ChatLink'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedCheckoutList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Checkout'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedConsentRecordList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ConsentRecord'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedContactFieldList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ContactField'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedContactList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Contact'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedContactNoteList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ContactNote'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedConversationList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Conversation'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedDeliveryList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Delivery'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedDoubtList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Doubt'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedEnrolmentList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Enrolment'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedImportSummaryList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ImportSummary'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedIncidentList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Incident'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedInvitationList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Invitation'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedLinkChatList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/LinkChat'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedMemberList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Member'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedOrderList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Order'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedRateCardList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/RateCard'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedReadyMadeRuleList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ReadyMadeRule'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedRuleList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Rule'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedRuleLogLineList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/RuleLogLine'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedSavedReplyList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SavedReply'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedSegmentList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Segment'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedSequenceList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Sequence'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedShopifyDataRequestList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ShopifyDataRequest'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedShopifyEventList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ShopifyEvent'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedShopifyExportList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ShopifyExport'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedShopifyShopList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ShopifyShop'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedSignUpFormList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SignUpForm'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedSourceList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Source'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedTemplateDraftList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/TemplateDraft'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedTemplateList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Template'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedWebhookCallList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/WebhookCall'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedWebhookEndpointList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/WebhookEndpoint'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedWorkspaceExportList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/WorkspaceExport'
        next:
          type: string
          format: uri
          nullable: true
    Pairs:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/DuplicatePair'
        next:
          type: string
          format: uri
          nullable: true
      required:
      - next
      - results
    PatchedAssistantAnswerRequest:
      type: object
      properties:
        questions:
          type: array
          items:
            type: string
            minLength: 1
          description: The ways in which customers ask.
          maxItems: 20
        text:
          type: string
          minLength: 1
          description: Sent exactly as it is.
    PatchedAssistantRequest:
      type: object
      properties:
        mode:
          enum:
          - 'off'
          - draft
          - automatic
          type: string
          description: |-
            * `off` - Off
            * `draft` - Draft
            * `automatic` - Automatic
          x-spec-enum-id: 70bb257f309b000a
        language:
          enum:
          - arabic
          - dutch
          - english
          - french
          - german
          - hindi
          - indonesian
          - italian
          - portuguese
          - russian
          - spanish
          - tamil
          - turkish
          - simple
          type: string
          description: |-
            * `arabic` - arabic
            * `dutch` - dutch
            * `english` - english
            * `french` - french
            * `german` - german
            * `hindi` - hindi
            * `indonesian` - indonesian
            * `italian` - italian
            * `portuguese` - portuguese
            * `russian` - russian
            * `spanish` - spanish
            * `tamil` - tamil
            * `turkish` - turkish
            * `simple` - simple
          x-spec-enum-id: 476fca9e849c6ab6
        hand_over_message:
          type: string
          description: Sent in automatic mode. Empty says nothing.
    PatchedChatLinkChangeRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        text:
          type: string
          minLength: 1
          description: What is typed for them.
          maxLength: 200
        tag:
          type: string
          maxLength: 100
        asks_opt_in:
          type: boolean
          description: True for a new link unless given.
        question:
          type: string
          minLength: 1
          maxLength: 1024
        yes_label:
          type: string
          minLength: 1
          maxLength: 20
        no_label:
          type: string
          minLength: 1
          maxLength: 20
        after_yes:
          type: string
          maxLength: 1024
        after_no:
          type: string
          maxLength: 1024
    PatchedConsentSettingsRequest:
      type: object
      properties:
        opt_out_keywords:
          type: array
          items:
            type: string
            minLength: 1
          description: Besides STOP and its like.
        opt_in_keywords:
          type: array
          items:
            type: string
            minLength: 1
          description: Besides START.
        confirmation:
          type: string
          description: The answer to an opt-out. Blank restores the standard text.
          maxLength: 1000
        lapse_days:
          type: integer
          maximum: 3650
          minimum: 1
          nullable: true
          description: Until an opt-out that rests on a 131050 alone ends.
    PatchedContactEditRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        phone:
          type: string
          minLength: 1
          maxLength: 200
        was_mistyped:
          type: boolean
          default: true
          description: 'With a new `phone`: the old one is a stranger''s. False if
            they have moved.'
        name:
          type: string
          maxLength: 200
        tags:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 100
        fields:
          type: object
          additionalProperties: {}
          description: Those given change, and null erases one.
    PatchedConversationChangeRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        closed:
          type: boolean
        read:
          type: boolean
          description: True also gives the customer blue ticks.
        assignee:
          type: string
          format: email
          nullable: true
          minLength: 1
          description: A member's email address.
        discard_draft:
          type: boolean
    PatchedDraftRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        channel:
          type: string
        template:
          type: string
        audience:
          $ref: '#/components/schemas/AudienceRequest'
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
        versions:
          type: array
          items:
            $ref: '#/components/schemas/VersionRequest'
        language_field:
          type: string
          description: The contact field that picks among languages.
          maxLength: 200
        split_metric:
          enum:
          - read
          - replied
          - clicked
          type: string
          description: |-
            * `read` - Reads
            * `replied` - Replies and button taps
            * `clicked` - Clicks on a tracked link
          x-spec-enum-id: fee50acad045de22
        test_percent:
          type: integer
          maximum: 100
          minimum: 5
          description: The rest wait for the winner.
        wait_hours:
          type: integer
          maximum: 168
          minimum: 1
        start_at:
          type: string
          format: date-time
          nullable: true
        deadline:
          type: string
          format: date-time
          nullable: true
        retries_capped:
          type: boolean
          description: Try capped people once more after their hold.
    PatchedFieldNameRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
    PatchedPlacedStepRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        wait_seconds:
          type: integer
          minimum: 0
          description: The wait before it.
        action:
          enum:
          - template
          - text
          - tag
          - cleaning
          type: string
          x-spec-enum-id: 4a4428e33b837b3d
          description: |-
            `template` unless given.

            * `template` - Send a template
            * `text` - Send a text
            * `tag` - Add a tag
            * `cleaning` - Move to the cleaning queue
        template:
          type: string
          nullable: true
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
        text:
          type: string
          maxLength: 4096
        tag:
          type: string
          maxLength: 100
        condition:
          nullable: true
          description: A segment's definition.
        previous:
          enum:
          - any
          - delivered
          - not_delivered
          - read
          - not_read
          - replied
          - not_replied
          type: string
          x-spec-enum-id: 70a022a6eafe0c39
          description: |-
            What must have become of the last message.

            * `any` - Whatever became of it
            * `delivered` - It was delivered
            * `not_delivered` - It was not delivered
            * `read` - It was read
            * `not_read` - It was not read
            * `replied` - It got a reply
            * `not_replied` - It got no reply
        otherwise:
          enum:
          - skip
          - leave
          type: string
          description: |-
            * `skip` - Skip this step
            * `leave` - Leave the sequence
          x-spec-enum-id: 326ad0f94f6cf810
        if_suppressed:
          enum:
          - skip
          - wait
          type: string
          description: |-
            * `skip` - Skip this step and carry on
            * `wait` - Wait for the hold to end, up to a deadline
          x-spec-enum-id: 53070712b4ee7c75
        deadline_seconds:
          type: integer
          minimum: 0
          description: How long a hold is waited for.
        number:
          type: integer
          minimum: 1
          writeOnly: true
          description: Its place, from 1.
    PatchedRateCardRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        currency:
          type: string
          minLength: 1
          maxLength: 3
        starts_on:
          type: string
          format: date
        rates:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: string
              minLength: 1
          description: 'By market, then category: {"India": {"marketing": "0.8631"}}.'
        per_dollar:
          type: string
          format: decimal
          pattern: ^-?\d{0,8}(?:\.\d{0,6})?$
          nullable: true
          description: Converts the dollar rate where no card has a price.
    PatchedRoleRequest:
      type: object
      properties:
        role:
          enum:
          - viewer
          - agent
          - marketer
          - admin
          - owner
          type: string
          description: |-
            * `viewer` - Viewer
            * `agent` - Agent
            * `marketer` - Marketer
            * `admin` - Admin
            * `owner` - Owner
          x-spec-enum-id: 93b29fc9fee43390
    PatchedRuleRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        when:
          $ref: '#/components/schemas/RuleTriggerRequest'
        condition:
          type: object
          additionalProperties: {}
          nullable: true
          description: 'A segment''s definition: the “if”.'
        then:
          type: array
          items:
            $ref: '#/components/schemas/RuleActionRequest'
          maxItems: 10
          minItems: 1
        repeat:
          enum:
          - always
          - hourly
          - twice_daily
          - daily
          - weekly
          - once
          type: string
          description: |-
            * `always` - Every time that it happens
            * `hourly` - At most once an hour for each person
            * `twice_daily` - At most once in 12 hours for each person
            * `daily` - At most once a day for each person
            * `weekly` - At most once a week for each person
            * `once` - Only once for each person
          x-spec-enum-id: 32fa97b8d0cd48d1
        skips_frequency_cap:
          type: boolean
          description: Lifts it, down to one message a day.
        is_on:
          type: boolean
          description: True unless you say otherwise.
    PatchedSavedReplyRequest:
      type: object
      properties:
        title:
          type: string
          minLength: 1
        text:
          type: string
          minLength: 1
    PatchedSegmentRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        definition:
          description: 'A group: {"match": "all", "conditions": [{"type": "tag", "op":
            "has", "value": "VIP"}]}.'
    PatchedSequenceSettingsRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        trigger:
          enum:
          - none
          - segment
          - tag
          type: string
          description: |-
            * `none` - Only those added by hand, by a rule or through the API
            * `segment` - People who enter a segment
            * `tag` - People who get a tag
          x-spec-enum-id: c941ce03a7f403ee
        segment:
          type: string
          nullable: true
        tag:
          type: string
          maxLength: 100
        repeats:
          type: boolean
          description: People may go through it again.
        exit_on_reply:
          type: boolean
        exit_on_order:
          type: boolean
        exit_on_opt_out:
          type: boolean
        stale_hours:
          type: integer
          maximum: 336
          minimum: 1
          description: A message later than this is dropped.
    PatchedShopifyShopRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        domain:
          type: string
          minLength: 1
          description: It ends in .myshopify.com.
          maxLength: 200
        signing_secret:
          type: string
          writeOnly: true
          minLength: 1
          description: For webhooks made in the shop's admin.
          maxLength: 200
        app_secret:
          type: string
          writeOnly: true
          minLength: 1
          description: The client secret, for an app's webhooks.
          maxLength: 200
        opt_in_attribute:
          type: string
          description: Set by your WhatsApp tick box.
          maxLength: 100
        cash_on_delivery_names:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 100
          maxItems: 20
    PatchedSignUpFormRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        channel:
          type: string
          description: The number that they write to.
        wording:
          type: string
          minLength: 1
          description: What they agree to.
          maxLength: 1000
        list_name:
          type: string
          maxLength: 200
        tags:
          type: array
          items:
            type: string
            minLength: 1
        is_open:
          type: boolean
    PatchedTemplateDefinitionRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          maxLength: 5000
        language:
          type: string
          maxLength: 20
        category:
          enum:
          - MARKETING
          - UTILITY
          - AUTHENTICATION
          type: string
          description: |-
            * `MARKETING` - Marketing
            * `UTILITY` - Utility
            * `AUTHENTICATION` - Authentication
          x-spec-enum-id: dc6caaf7e886eb8a
        header:
          enum:
          - none
          - text
          - image
          - video
          - document
          type: string
          description: |-
            * `none` - None
            * `text` - Heading
            * `image` - Image
            * `video` - Video
            * `document` - Document
          x-spec-enum-id: 8dddd9d1a9dd8b4e
        header_text:
          type: string
          maxLength: 5000
        header_file:
          type: string
          description: The id that POST files/ gave.
        body:
          type: string
          maxLength: 5000
        footer:
          type: string
          maxLength: 5000
        buttons:
          type: array
          items:
            $ref: '#/components/schemas/TemplateButtonRequest'
          maxItems: 12
        cards:
          type: array
          items:
            $ref: '#/components/schemas/TemplateCardRequest'
          maxItems: 12
        card_media:
          enum:
          - image
          - video
          type: string
          description: |-
            * `image` - image
            * `video` - video
          x-spec-enum-id: 6e852665ef9e39ff
        examples:
          type: object
          additionalProperties:
            type: string
            maxLength: 5000
          description: By the variable's key.
        security_advice:
          type: boolean
        expires_minutes:
          type: integer
          maximum: 999999
          minimum: 0
          nullable: true
        code_button:
          type: string
          maxLength: 5000
    PatchedVolumeRequest:
      type: object
      properties:
        usual_daily_volume:
          type: integer
          description: What an established number has sent on a usual day elsewhere.
            Warm-up starts from it.
    PatchedWebhookSettingsRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        url:
          type: string
          minLength: 1
          description: Such as https://example.com/webhooks.
          maxLength: 2000
        name:
          type: string
          description: Its host, unless given.
          maxLength: 100
        events:
          type: array
          items:
            enum:
            - delivery.delivered
            - delivery.read
            - delivery.failed
            - delivery.suppressed
            - delivery.unknown
            - message.received
            - consent.changed
            - campaign.ended
            - number.quality_changed
            - number.limit_changed
            - number.held
            - number.resumed
            - number.recovered
            type: string
            description: |-
              * `delivery.delivered` - delivery.delivered
              * `delivery.read` - delivery.read
              * `delivery.failed` - delivery.failed
              * `delivery.suppressed` - delivery.suppressed
              * `delivery.unknown` - delivery.unknown
              * `message.received` - message.received
              * `consent.changed` - consent.changed
              * `campaign.ended` - campaign.ended
              * `number.quality_changed` - number.quality_changed
              * `number.limit_changed` - number.limit_changed
              * `number.held` - number.held
              * `number.resumed` - number.resumed
              * `number.recovered` - number.recovered
            x-spec-enum-id: f5497a76a8737f4a
          description: All of them, unless given. With none, only rules call it.
          maxItems: 100
        is_on:
          type: boolean
          description: While it is off, no event is kept for it.
    PatchedWorkspaceRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        country:
          type: string
          minLength: 1
          description: Two letters, like IN.
        timezone:
          type: string
          minLength: 1
          description: Like Asia/Kolkata.
        require_two_factor:
          type: boolean
          description: Whether members need a second factor. Only a key with full
            access can change it.
        quiet_hours:
          allOf:
          - $ref: '#/components/schemas/QuietHoursRequest'
          nullable: true
        frequency_cap:
          allOf:
          - $ref: '#/components/schemas/FrequencyCapRequest'
          nullable: true
        warm_up:
          allOf:
          - $ref: '#/components/schemas/WarmUpRequest'
          nullable: true
        trial_waves:
          allOf:
          - $ref: '#/components/schemas/TrialWavesRequest'
          nullable: true
        trial_unreachable_percent:
          type: number
          format: double
          maximum: 100
          minimum: 0.0
          description: 'Holds a list: 10 plus this share of those sent. Our default
            is 15.'
        trial_opt_out_percent:
          type: number
          format: double
          maximum: 100
          minimum: 0.0
          description: 'Holds a list: 5 plus this share of those delivered. Our default
            is 3.5.'
        spam_errors_to_hold:
          type: integer
          maximum: 100
          minimum: 1
          description: This many 131048s in a minute raise an alert. Our default is
            3.
        spam_hold:
          type: boolean
          description: Whether they also hold the number. On by default.
        limit_reserve_percent:
          type: integer
          maximum: 90
          minimum: 0
          description: The share of the messaging limit that campaigns leave. Our
            default is 10.
        campaign_lifetime_days:
          type: integer
          maximum: 365
          minimum: 1
          description: How long a campaign without a deadline may wait. Our default
            is 14.
        message_lifetime_hours:
          type: integer
          maximum: 720
          minimum: 1
          description: How long any other message may wait. Our default is 24.
        quiet_after_days:
          type: integer
          maximum: 3650
          minimum: 1
          description: Without a read, reply, click or order, a contact is then quiet.
            Our default is 90.
        webhook_retention_days:
          type: integer
          maximum: 3650
          minimum: 1
          description: How long Meta's raw webhooks are kept once applied. Our default
            is 30.
        message_retention_days:
          type: integer
          maximum: 3650
          minimum: 7
          nullable: true
          description: After this long a message loses its words and files. Null,
            our default, keeps them.
    Paused:
      type: object
      properties:
        paused:
          type: integer
          description: How many campaigns.
      required:
      - paused
    People:
      type: object
      properties:
        contacts:
          type: integer
          description: On the list now.
        opted_in:
          type: integer
          description: On the list now, with an opt-in on record.
        sent:
          type: integer
        delivered:
          type: integer
        read:
          type: integer
        replied:
          type: integer
        unreachable:
          type: integer
        capped:
          type: integer
        opted_out:
          type: integer
      required:
      - capped
      - contacts
      - delivered
      - opted_in
      - opted_out
      - read
      - replied
      - sent
      - unreachable
    PersonInBrief:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        phone:
          type: string
      required:
      - id
      - name
      - phone
    PinRequest:
      type: object
      properties:
        pin:
          type: string
          writeOnly: true
          minLength: 1
      required:
      - pin
    PlacedStepRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        wait_seconds:
          type: integer
          minimum: 0
          description: The wait before it.
        action:
          enum:
          - template
          - text
          - tag
          - cleaning
          type: string
          x-spec-enum-id: 4a4428e33b837b3d
          description: |-
            `template` unless given.

            * `template` - Send a template
            * `text` - Send a text
            * `tag` - Add a tag
            * `cleaning` - Move to the cleaning queue
        template:
          type: string
          nullable: true
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
        text:
          type: string
          maxLength: 4096
        tag:
          type: string
          maxLength: 100
        condition:
          nullable: true
          description: A segment's definition.
        previous:
          enum:
          - any
          - delivered
          - not_delivered
          - read
          - not_read
          - replied
          - not_replied
          type: string
          x-spec-enum-id: 70a022a6eafe0c39
          description: |-
            What must have become of the last message.

            * `any` - Whatever became of it
            * `delivered` - It was delivered
            * `not_delivered` - It was not delivered
            * `read` - It was read
            * `not_read` - It was not read
            * `replied` - It got a reply
            * `not_replied` - It got no reply
        otherwise:
          enum:
          - skip
          - leave
          type: string
          description: |-
            * `skip` - Skip this step
            * `leave` - Leave the sequence
          x-spec-enum-id: 326ad0f94f6cf810
        if_suppressed:
          enum:
          - skip
          - wait
          type: string
          description: |-
            * `skip` - Skip this step and carry on
            * `wait` - Wait for the hold to end, up to a deadline
          x-spec-enum-id: 53070712b4ee7c75
        deadline_seconds:
          type: integer
          minimum: 0
          description: How long a hold is waited for.
        number:
          type: integer
          minimum: 1
          writeOnly: true
          description: Its place, from 1.
    PostedEvent:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        id:
          type: string
          readOnly: true
        name:
          type: string
          description: Capitals make no difference.
          maxLength: 100
        contact:
          type: string
          readOnly: true
        external_id:
          type: string
          description: Your own id for it, so that posting it again starts nothing.
          maxLength: 255
        data:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: number
            - type: boolean
            nullable: true
          description: A message can use these as event.KEY.
        at:
          type: string
          format: date-time
          description: Now, if left out.
      required:
      - contact
      - id
      - name
    PostedEventRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          minLength: 1
          description: Capitals make no difference.
          maxLength: 100
        phone:
          type: string
          writeOnly: true
          minLength: 1
          maxLength: 200
        external_id:
          type: string
          minLength: 1
          description: Your own id for it, so that posting it again starts nothing.
          maxLength: 255
        data:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: number
            - type: boolean
            nullable: true
          description: A message can use these as event.KEY.
        at:
          type: string
          format: date-time
          description: Now, if left out.
        is_backfill:
          type: boolean
          writeOnly: true
          description: True when you load past events, so that they wait to be confirmed.
      required:
      - name
      - phone
    PrivateNote:
      type: object
      properties:
        text:
          type: string
        author:
          type: string
          readOnly: true
        at:
          type: string
          format: date-time
          readOnly: true
      required:
      - at
      - author
      - text
    PrivateNoteRequest:
      type: object
      properties:
        text:
          type: string
          minLength: 1
      required:
      - text
    PublishedCards:
      type: object
      properties:
        cards:
          type: array
          items:
            $ref: '#/components/schemas/PublishedRates'
      required:
      - cards
    PublishedRates:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        currency:
          type: string
          maxLength: 3
        starts_on:
          type: string
          format: date
        rates:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: string
          description: 'By market, then category: {"India": {"marketing": "0.8631"}}.'
      required:
      - currency
      - starts_on
    Queue:
      type: object
      properties:
        queue:
          enum:
          - doubts
          - unreachable
          - no-opt-in
          - capped
          - never-engaged
          - not-won-back
          - duplicates
          - retired
          type: string
          description: |-
            * `doubts` - doubts
            * `unreachable` - unreachable
            * `no-opt-in` - no-opt-in
            * `capped` - capped
            * `never-engaged` - never-engaged
            * `not-won-back` - not-won-back
            * `duplicates` - duplicates
            * `retired` - retired
          x-spec-enum-id: 20c05f5420a24646
        title:
          type: string
        who:
          type: string
        advice:
          type: string
        actions:
          type: array
          items:
            enum:
            - add_tag
            - remove_tag
            - retire
            - bring_back
            - opt_out
            - delete
            type: string
            description: |-
              * `add_tag` - Add a tag
              * `remove_tag` - Remove a tag
              * `retire` - Retire
              * `bring_back` - Bring back
              * `opt_out` - Opt out
              * `delete` - Delete
            x-spec-enum-id: 5ef965400a7a6c90
          description: Best first.
        count:
          type: integer
        counted_at:
          type: string
          format: date-time
          description: Up to ten minutes ago in a large workspace, else now.
      required:
      - actions
      - advice
      - count
      - counted_at
      - queue
      - title
      - who
    Queues:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Queue'
        next:
          type: string
          format: uri
          nullable: true
      required:
      - next
      - results
    QuietHours:
      type: object
      properties:
        start:
          type: string
          format: time
          default: '21:00'
          description: As HH:MM.
        end:
          type: string
          format: time
          default: 08:00
          description: As HH:MM.
    QuietHoursRequest:
      type: object
      properties:
        start:
          type: string
          format: time
          default: '21:00'
          description: As HH:MM.
        end:
          type: string
          format: time
          default: 08:00
          description: As HH:MM.
    RateCard:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        currency:
          type: string
          maxLength: 3
        starts_on:
          type: string
          format: date
        rates:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: string
          description: 'By market, then category: {"India": {"marketing": "0.8631"}}.'
        id:
          type: string
          readOnly: true
        per_dollar:
          type: string
          format: decimal
          pattern: ^-?\d{0,8}(?:\.\d{0,6})?$
          nullable: true
          description: Converts the dollar rate where no card has a price.
      required:
      - currency
      - id
      - starts_on
    RateCardRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        currency:
          type: string
          minLength: 1
          maxLength: 3
        starts_on:
          type: string
          format: date
        rates:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: string
              minLength: 1
          description: 'By market, then category: {"India": {"marketing": "0.8631"}}.'
        per_dollar:
          type: string
          format: decimal
          pattern: ^-?\d{0,8}(?:\.\d{0,6})?$
          nullable: true
          description: Converts the dollar rate where no card has a price.
      required:
      - currency
      - starts_on
    Reach:
      type: object
      properties:
        channel:
          type: string
        window_closes_at:
          type: string
          format: date-time
          nullable: true
          description: 24 hours after their last message.
        answers:
          type: array
          items:
            $ref: '#/components/schemas/ReachAnswer'
      required:
      - answers
      - channel
      - window_closes_at
    ReachAnswer:
      type: object
      properties:
        answer:
          enum:
          - 'yes'
          - later
          - 'no'
          type: string
          x-spec-enum-id: 153e86a04ba8441c
          description: |-
            `later` would be queued, and wait.

            * `yes` - yes
            * `later` - later
            * `no` - no
        until:
          type: string
          format: date-time
          nullable: true
          description: When the reason ends, if that is known.
        reason_code:
          type: string
          nullable: true
        reason:
          type: string
        advice:
          type: string
        kind:
          enum:
          - marketing
          - utility
          - reply
          type: string
          description: |-
            * `marketing` - marketing
            * `utility` - utility
            * `reply` - reply
          x-spec-enum-id: 3eb6f205804b4d2e
        lasts:
          type: string
          description: What ends a refusal that has no `until`.
      required:
      - advice
      - answer
      - kind
      - lasts
      - reason
      - reason_code
      - until
    ReachByNumber:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Reach'
        next:
          type: string
          format: uri
          nullable: true
      required:
      - next
      - results
    ReadyMadeRule:
      type: object
      properties:
        name:
          type: string
        purpose:
          type: string
        when:
          type: object
          additionalProperties: {}
        then:
          type: array
          items:
            type: object
            additionalProperties: {}
          description: A null template is yours to choose.
        repeat:
          enum:
          - always
          - hourly
          - twice_daily
          - daily
          - weekly
          - once
          type: string
          description: |-
            * `always` - Every time that it happens
            * `hourly` - At most once an hour for each person
            * `twice_daily` - At most once in 12 hours for each person
            * `daily` - At most once a day for each person
            * `weekly` - At most once a week for each person
            * `once` - Only once for each person
          x-spec-enum-id: 32fa97b8d0cd48d1
      required:
      - name
      - purpose
      - repeat
      - then
      - when
    ReadyMadeSequenceRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        recipe:
          enum:
          - welcome
          - win_back
          type: string
          description: |-
            * `welcome` - welcome
            * `win_back` - win_back
          x-spec-enum-id: 95bda6e6dc07f455
        channel:
          type: string
        template:
          type: string
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
      required:
      - channel
      - recipe
      - template
    Recovery:
      type: object
      properties:
        failed:
          type: integer
          description: Messages that failed with 131048.
        order_updates:
          type: integer
          description: Of those, what a restart can take in.
        offers:
          type: integer
        single_offers:
          type: integer
          description: Marketing that waits outside any campaign.
        candidates:
          type: array
          items:
            $ref: '#/components/schemas/RestartCandidate'
          description: Campaigns to restart with, the most engaged first.
        days:
          type: array
          items:
            $ref: '#/components/schemas/RestartDay'
      required:
      - candidates
      - days
      - failed
      - offers
      - order_updates
      - single_offers
    RejectedOptOut:
      type: object
      properties:
        row:
          type: integer
          maximum: 2147483647
          minimum: 0
        value:
          type: string
        cause:
          type: string
          maxLength: 30
        message:
          type: string
      required:
      - cause
      - message
      - row
    Report:
      type: object
      properties:
        summary:
          type: array
          items:
            type: string
        next_steps:
          type: array
          items:
            type: string
        window:
          type: integer
          description: Days after delivery in which an order counts.
        totals:
          $ref: '#/components/schemas/Figures'
        breakdown:
          type: array
          items:
            $ref: '#/components/schemas/ReportLine'
      required:
      - breakdown
      - next_steps
      - summary
      - totals
      - window
    ReportLine:
      type: object
      properties:
        name:
          type: string
        value:
          type: string
          description: Give it under the breakdown's name to narrow a report or its
            rows.
        figures:
          $ref: '#/components/schemas/Figures'
      required:
      - figures
      - name
      - value
    RestartCandidate:
      type: object
      properties:
        campaign:
          type: string
        name:
          type: string
        sendable:
          type: integer
        engaged:
          type: integer
      required:
      - campaign
      - engaged
      - name
      - sendable
    RestartDay:
      type: object
      properties:
        began_at:
          type: string
          format: date-time
        allowance:
          type: integer
        sent:
          type: integer
        delivered:
          type: integer
        unreachable:
          type: integer
        opted_out:
          type: integer
        verdict:
          enum:
          - went_well
          - nothing_sent
          - too_few
          - not_delivered
          - unwanted
          - poor_quality
          - quality_unknown
          type: string
          x-spec-enum-id: 767f4ddd1a2345cf
          description: |-
            Of today: how it would be judged now.

            * `went_well` - Went well
            * `nothing_sent` - Nothing was sent
            * `too_few` - Too few were sent to tell
            * `not_delivered` - Too few arrived
            * `unwanted` - Too many opt-outs or dead numbers
            * `poor_quality` - Quality is low, or fell
            * `quality_unknown` - Meta gave no quality rating
      required:
      - allowance
      - began_at
      - delivered
      - opted_out
      - sent
      - unreachable
      - verdict
    RestartRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        campaign:
          type: string
          description: One of the recovery's `candidates`.
        first_day:
          type: integer
          maximum: 500
          minimum: 50
        order_updates:
          type: boolean
          default: false
          description: Send again those that failed with 131048.
        offers:
          type: boolean
          default: false
    RetypeRequest:
      type: object
      properties:
        type:
          enum:
          - text
          - number
          - date
          - boolean
          type: string
          description: |-
            * `text` - Text
            * `number` - Number
            * `date` - Date
            * `boolean` - Yes or no
          x-spec-enum-id: 1feb444833fb7623
        may_lose:
          type: integer
          minimum: 0
          default: 0
          description: How many values may be deleted.
      required:
      - type
    Retyping:
      type: object
      properties:
        converted:
          type: integer
        lost:
          type: integer
        examples:
          type: array
          items:
            type: string
          description: Some that would be lost.
      required:
      - converted
      - examples
      - lost
    ReviewedTemplateDraft:
      type: object
      properties:
        id:
          type: string
        waba_id:
          type: string
        definition:
          $ref: '#/components/schemas/TemplateDefinition'
        edits:
          type: string
          nullable: true
        replaces:
          type: string
          nullable: true
        refusal:
          type: string
        saved_at:
          type: string
          format: date-time
        review:
          allOf:
          - $ref: '#/components/schemas/TemplateReview'
          readOnly: true
      required:
      - definition
      - edits
      - id
      - refusal
      - replaces
      - review
      - saved_at
      - waba_id
    RevisionRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        source:
          type: string
          minLength: 1
          description: The list's name.
        country:
          type: string
          minLength: 1
        opt_in_source:
          type: string
        columns:
          type: array
          items:
            $ref: '#/components/schemas/ColumnChangeRequest'
    Rule:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        id:
          type: string
          readOnly: true
        name:
          type: string
          maxLength: 200
        when:
          $ref: '#/components/schemas/RuleTrigger'
        condition:
          type: object
          additionalProperties: {}
          nullable: true
          description: 'A segment''s definition: the “if”.'
        then:
          type: array
          items:
            $ref: '#/components/schemas/RuleAction'
          maxItems: 10
          minItems: 1
        repeat:
          enum:
          - always
          - hourly
          - twice_daily
          - daily
          - weekly
          - once
          type: string
          description: |-
            * `always` - Every time that it happens
            * `hourly` - At most once an hour for each person
            * `twice_daily` - At most once in 12 hours for each person
            * `daily` - At most once a day for each person
            * `weekly` - At most once a week for each person
            * `once` - Only once for each person
          x-spec-enum-id: 32fa97b8d0cd48d1
        skips_frequency_cap:
          type: boolean
          description: Lifts it, down to one message a day.
        is_on:
          type: boolean
          description: True unless you say otherwise.
        created_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - created_at
      - id
      - name
      - then
      - when
    RuleAction:
      oneOf:
      - $ref: '#/components/schemas/SendAction'
      - $ref: '#/components/schemas/TagAction'
      - $ref: '#/components/schemas/UntagAction'
      - $ref: '#/components/schemas/SetFieldAction'
      - $ref: '#/components/schemas/EnrolAction'
      - $ref: '#/components/schemas/AssignAction'
      - $ref: '#/components/schemas/NotifyAction'
      - $ref: '#/components/schemas/WebhookAction'
      discriminator:
        propertyName: type
        mapping:
          send: '#/components/schemas/SendAction'
          tag: '#/components/schemas/TagAction'
          untag: '#/components/schemas/UntagAction'
          set_field: '#/components/schemas/SetFieldAction'
          enrol: '#/components/schemas/EnrolAction'
          assign: '#/components/schemas/AssignAction'
          notify: '#/components/schemas/NotifyAction'
          webhook: '#/components/schemas/WebhookAction'
    RuleActionRequest:
      oneOf:
      - $ref: '#/components/schemas/SendActionRequest'
      - $ref: '#/components/schemas/TagActionRequest'
      - $ref: '#/components/schemas/UntagActionRequest'
      - $ref: '#/components/schemas/SetFieldActionRequest'
      - $ref: '#/components/schemas/EnrolActionRequest'
      - $ref: '#/components/schemas/AssignActionRequest'
      - $ref: '#/components/schemas/NotifyActionRequest'
      - $ref: '#/components/schemas/WebhookActionRequest'
      discriminator:
        propertyName: type
        mapping:
          send: '#/components/schemas/SendActionRequest'
          tag: '#/components/schemas/TagActionRequest'
          untag: '#/components/schemas/UntagActionRequest'
          set_field: '#/components/schemas/SetFieldActionRequest'
          enrol: '#/components/schemas/EnrolActionRequest'
          assign: '#/components/schemas/AssignActionRequest'
          notify: '#/components/schemas/NotifyActionRequest'
          webhook: '#/components/schemas/WebhookActionRequest'
    RuleCounts:
      type: object
      properties:
        waiting:
          type: integer
        unconfirmed:
          type: integer
        fired:
          type: integer
        condition:
          type: integer
        too_soon:
          type: integer
        lapsed:
          type: integer
        loop:
          type: integer
        dismissed:
          type: integer
        broken:
          type: integer
      required:
      - broken
      - condition
      - dismissed
      - fired
      - lapsed
      - loop
      - too_soon
      - unconfirmed
      - waiting
    RuleDryRun:
      type: object
      properties:
        tried_on:
          type: string
        is_cut_short:
          type: boolean
          description: There were more events than a dry run looks at.
        events:
          type: integer
        firings:
          type: integer
        people:
          type: integer
        conditions_not_met:
          type: integer
        too_soon:
          type: integer
        sample:
          type: array
          items:
            $ref: '#/components/schemas/RuleTouch'
          description: Empty unless the key may read contacts and the trigger's area.
      required:
      - conditions_not_met
      - events
      - firings
      - is_cut_short
      - people
      - sample
      - too_soon
      - tried_on
    RuleLogLine:
      type: object
      properties:
        id:
          type: string
        contact:
          type: string
        event:
          type: string
          description: Empty unless the key may read contacts, messages and orders.
        happened_at:
          type: string
          format: date-time
        result:
          enum:
          - waiting
          - unconfirmed
          - fired
          - condition
          - too_soon
          - lapsed
          - loop
          - dismissed
          - broken
          type: string
          description: |-
            * `waiting` - Waiting
            * `unconfirmed` - Needs confirming
            * `fired` - Fired
            * `condition` - Conditions not met
            * `too_soon` - Fired for them already
            * `lapsed` - No longer applied
            * `loop` - Loop stopped
            * `dismissed` - Dismissed
            * `broken` - Could not run
          x-spec-enum-id: 3b4be94c6af71f9a
        reason:
          type: string
        decided_at:
          type: string
          format: date-time
          nullable: true
        steps:
          type: array
          items:
            $ref: '#/components/schemas/RuleStep'
      required:
      - contact
      - decided_at
      - event
      - happened_at
      - id
      - reason
      - result
      - steps
    RuleRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        when:
          $ref: '#/components/schemas/RuleTriggerRequest'
        condition:
          type: object
          additionalProperties: {}
          nullable: true
          description: 'A segment''s definition: the “if”.'
        then:
          type: array
          items:
            $ref: '#/components/schemas/RuleActionRequest'
          maxItems: 10
          minItems: 1
        repeat:
          enum:
          - always
          - hourly
          - twice_daily
          - daily
          - weekly
          - once
          type: string
          description: |-
            * `always` - Every time that it happens
            * `hourly` - At most once an hour for each person
            * `twice_daily` - At most once in 12 hours for each person
            * `daily` - At most once a day for each person
            * `weekly` - At most once a week for each person
            * `once` - Only once for each person
          x-spec-enum-id: 32fa97b8d0cd48d1
        skips_frequency_cap:
          type: boolean
          description: Lifts it, down to one message a day.
        is_on:
          type: boolean
          description: True unless you say otherwise.
      required:
      - name
      - then
      - when
    RuleStep:
      type: object
      properties:
        type:
          type: string
        done:
          type: boolean
          description: For a message, that it has a delivery, which may be suppressed.
        words:
          type: string
        delivery:
          type: string
          nullable: true
      required:
      - delivery
      - done
      - type
      - words
    RuleTouch:
      type: object
      properties:
        contact:
          type: string
        event:
          type: string
        at:
          type: string
          format: date-time
        message:
          type: string
          description: The rule's first message, as they would read it.
        obstacle:
          type: string
          description: Why that would wait, or be left out.
      required:
      - at
      - contact
      - event
      - message
      - obstacle
    RuleTrigger:
      oneOf:
      - $ref: '#/components/schemas/KeywordTrigger'
      - $ref: '#/components/schemas/MessageTrigger'
      - $ref: '#/components/schemas/ButtonTrigger'
      - $ref: '#/components/schemas/TagTrigger'
      - $ref: '#/components/schemas/OptInTrigger'
      - $ref: '#/components/schemas/OrderTrigger'
      - $ref: '#/components/schemas/AbandonedCheckoutTrigger'
      - $ref: '#/components/schemas/FulfilmentTrigger'
      - $ref: '#/components/schemas/DateTrigger'
      - $ref: '#/components/schemas/DeliveryTrigger'
      - $ref: '#/components/schemas/EventTrigger'
      discriminator:
        propertyName: type
        mapping:
          keyword: '#/components/schemas/KeywordTrigger'
          message: '#/components/schemas/MessageTrigger'
          button: '#/components/schemas/ButtonTrigger'
          tag: '#/components/schemas/TagTrigger'
          opt_in: '#/components/schemas/OptInTrigger'
          order: '#/components/schemas/OrderTrigger'
          abandoned_checkout: '#/components/schemas/AbandonedCheckoutTrigger'
          fulfilment: '#/components/schemas/FulfilmentTrigger'
          date: '#/components/schemas/DateTrigger'
          delivery: '#/components/schemas/DeliveryTrigger'
          event: '#/components/schemas/EventTrigger'
    RuleTriggerRequest:
      oneOf:
      - $ref: '#/components/schemas/KeywordTriggerRequest'
      - $ref: '#/components/schemas/MessageTriggerRequest'
      - $ref: '#/components/schemas/ButtonTriggerRequest'
      - $ref: '#/components/schemas/TagTriggerRequest'
      - $ref: '#/components/schemas/OptInTriggerRequest'
      - $ref: '#/components/schemas/OrderTriggerRequest'
      - $ref: '#/components/schemas/AbandonedCheckoutTriggerRequest'
      - $ref: '#/components/schemas/FulfilmentTriggerRequest'
      - $ref: '#/components/schemas/DateTriggerRequest'
      - $ref: '#/components/schemas/DeliveryTriggerRequest'
      - $ref: '#/components/schemas/EventTriggerRequest'
      discriminator:
        propertyName: type
        mapping:
          keyword: '#/components/schemas/KeywordTriggerRequest'
          message: '#/components/schemas/MessageTriggerRequest'
          button: '#/components/schemas/ButtonTriggerRequest'
          tag: '#/components/schemas/TagTriggerRequest'
          opt_in: '#/components/schemas/OptInTriggerRequest'
          order: '#/components/schemas/OrderTriggerRequest'
          abandoned_checkout: '#/components/schemas/AbandonedCheckoutTriggerRequest'
          fulfilment: '#/components/schemas/FulfilmentTriggerRequest'
          date: '#/components/schemas/DateTriggerRequest'
          delivery: '#/components/schemas/DeliveryTriggerRequest'
          event: '#/components/schemas/EventTriggerRequest'
    SavedReply:
      type: object
      properties:
        id:
          type: string
          readOnly: true
        title:
          type: string
        text:
          type: string
      required:
      - id
      - text
      - title
    SavedReplyRequest:
      type: object
      properties:
        title:
          type: string
          minLength: 1
        text:
          type: string
          minLength: 1
      required:
      - text
      - title
    ScheduleRequest:
      type: object
      properties:
        start_at:
          type: string
          format: date-time
        deadline:
          type: string
          format: date-time
          nullable: true
          description: Left out, it stays as it is.
      required:
      - start_at
    Segment:
      type: object
      properties:
        id:
          type: string
          readOnly: true
        name:
          type: string
          maxLength: 200
        definition:
          description: 'A group: {"match": "all", "conditions": [{"type": "tag", "op":
            "has", "value": "VIP"}]}.'
        ready_made:
          type: boolean
          readOnly: true
        created_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - created_at
      - definition
      - id
      - name
      - ready_made
    SegmentRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        definition:
          description: 'A group: {"match": "all", "conditions": [{"type": "tag", "op":
            "has", "value": "VIP"}]}.'
      required:
      - definition
      - name
    SendAction:
      type: object
      description: Send a message.
      properties:
        text:
          type: string
          maxLength: 4096
        buttons:
          type: array
          items:
            type: string
            maxLength: 20
          title: Reply buttons
          description: Optional, up to three.
          maxItems: 3
        template:
          type: string
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
          description: 'As a campaign''s, or {"field": "event.order_number"}.'
        opt_out_buttons:
          type: array
          items:
            type: string
            maxLength: 200
          title: Buttons that opt out of marketing
          description: Optional. One that plainly says so, such as “Stop offers”,
            always does. “Cancel” does not.
          maxItems: 10
        channel:
          type: string
          title: From
        type:
          type: string
          pattern: ^send$
      required:
      - type
    SendActionRequest:
      type: object
      description: Send a message.
      properties:
        text:
          type: string
          minLength: 1
          maxLength: 4096
        buttons:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 20
          title: Reply buttons
          description: Optional, up to three.
          maxItems: 3
        template:
          type: string
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
          description: 'As a campaign''s, or {"field": "event.order_number"}.'
        opt_out_buttons:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 200
          title: Buttons that opt out of marketing
          description: Optional. One that plainly says so, such as “Stop offers”,
            always does. “Cancel” does not.
          maxItems: 10
        channel:
          type: string
          title: From
        type:
          type: string
          minLength: 1
          pattern: ^send$
      required:
      - type
    Sequence:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          maxLength: 200
        trigger:
          enum:
          - none
          - segment
          - tag
          type: string
          description: |-
            * `none` - Only those added by hand, by a rule or through the API
            * `segment` - People who enter a segment
            * `tag` - People who get a tag
          x-spec-enum-id: c941ce03a7f403ee
        segment:
          type: string
          nullable: true
        tag:
          type: string
          maxLength: 100
        repeats:
          type: boolean
          description: People may go through it again.
        exit_on_reply:
          type: boolean
        exit_on_order:
          type: boolean
        exit_on_opt_out:
          type: boolean
        stale_hours:
          type: integer
          maximum: 336
          minimum: 1
          description: A message later than this is dropped.
        id:
          type: string
        channel:
          type: string
        status:
          enum:
          - draft
          - live
          - paused
          - stopped
          type: string
          description: |-
            * `draft` - Draft
            * `live` - Live
            * `paused` - Paused
            * `stopped` - Stopped
          x-spec-enum-id: 40f5ba19bb5cdf15
        steps:
          type: array
          items:
            $ref: '#/components/schemas/SequenceStep'
        exemptions:
          type: array
          items:
            type: string
        created_at:
          type: string
          format: date-time
      required:
      - channel
      - created_at
      - exemptions
      - id
      - name
      - status
      - steps
    SequenceExemptionsRequest:
      type: object
      properties:
        exemptions:
          type: array
          items:
            enum:
            - frequency_cap
            - quiet_hours
            type: string
            description: |-
              * `frequency_cap` - frequency_cap
              * `quiet_hours` - quiet_hours
            x-spec-enum-id: b7986aab9a775a1a
      required:
      - exemptions
    SequencePeople:
      type: object
      properties:
        joined:
          type: integer
        under_way:
          type: integer
        finished:
          type: integer
        left:
          type: integer
        exits:
          type: object
          additionalProperties:
            type: integer
      required:
      - exits
      - finished
      - joined
      - left
      - under_way
    SequenceReport:
      type: object
      properties:
        people:
          $ref: '#/components/schemas/SequencePeople'
        awaiting_confirmation:
          type: integer
        still_to_take:
          type: integer
          description: Of a crowd that is being started or passed over.
        is_taking_stock:
          type: boolean
          description: Those who were there already are still being found, so `awaiting_confirmation`
            may yet rise.
        problem:
          type: string
          nullable: true
          description: Why nobody can join through its segment, and the fix.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/StepReport'
        cautions:
          type: object
          additionalProperties:
            type: string
          description: By step id.
      required:
      - awaiting_confirmation
      - cautions
      - is_taking_stock
      - people
      - problem
      - steps
      - still_to_take
    SequenceStep:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        id:
          type: string
          readOnly: true
        wait_seconds:
          type: integer
          minimum: 0
          description: The wait before it.
        action:
          enum:
          - template
          - text
          - tag
          - cleaning
          type: string
          x-spec-enum-id: 4a4428e33b837b3d
          description: |-
            `template` unless given.

            * `template` - Send a template
            * `text` - Send a text
            * `tag` - Add a tag
            * `cleaning` - Move to the cleaning queue
        template:
          type: string
          nullable: true
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
        text:
          type: string
          maxLength: 4096
        tag:
          type: string
          maxLength: 100
        condition:
          nullable: true
          description: A segment's definition.
        previous:
          enum:
          - any
          - delivered
          - not_delivered
          - read
          - not_read
          - replied
          - not_replied
          type: string
          x-spec-enum-id: 70a022a6eafe0c39
          description: |-
            What must have become of the last message.

            * `any` - Whatever became of it
            * `delivered` - It was delivered
            * `not_delivered` - It was not delivered
            * `read` - It was read
            * `not_read` - It was not read
            * `replied` - It got a reply
            * `not_replied` - It got no reply
        otherwise:
          enum:
          - skip
          - leave
          type: string
          description: |-
            * `skip` - Skip this step
            * `leave` - Leave the sequence
          x-spec-enum-id: 326ad0f94f6cf810
        if_suppressed:
          enum:
          - skip
          - wait
          type: string
          description: |-
            * `skip` - Skip this step and carry on
            * `wait` - Wait for the hold to end, up to a deadline
          x-spec-enum-id: 53070712b4ee7c75
        deadline_seconds:
          type: integer
          minimum: 0
          description: How long a hold is waited for.
        batch:
          type: string
          readOnly: true
          nullable: true
          description: Its messages.
      required:
      - batch
      - id
    SequenceStepRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        wait_seconds:
          type: integer
          minimum: 0
          description: The wait before it.
        action:
          enum:
          - template
          - text
          - tag
          - cleaning
          type: string
          x-spec-enum-id: 4a4428e33b837b3d
          description: |-
            `template` unless given.

            * `template` - Send a template
            * `text` - Send a text
            * `tag` - Add a tag
            * `cleaning` - Move to the cleaning queue
        template:
          type: string
          nullable: true
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
        text:
          type: string
          maxLength: 4096
        tag:
          type: string
          maxLength: 100
        condition:
          nullable: true
          description: A segment's definition.
        previous:
          enum:
          - any
          - delivered
          - not_delivered
          - read
          - not_read
          - replied
          - not_replied
          type: string
          x-spec-enum-id: 70a022a6eafe0c39
          description: |-
            What must have become of the last message.

            * `any` - Whatever became of it
            * `delivered` - It was delivered
            * `not_delivered` - It was not delivered
            * `read` - It was read
            * `not_read` - It was not read
            * `replied` - It got a reply
            * `not_replied` - It got no reply
        otherwise:
          enum:
          - skip
          - leave
          type: string
          description: |-
            * `skip` - Skip this step
            * `leave` - Leave the sequence
          x-spec-enum-id: 326ad0f94f6cf810
        if_suppressed:
          enum:
          - skip
          - wait
          type: string
          description: |-
            * `skip` - Skip this step and carry on
            * `wait` - Wait for the hold to end, up to a deadline
          x-spec-enum-id: 53070712b4ee7c75
        deadline_seconds:
          type: integer
          minimum: 0
          description: How long a hold is waited for.
    SetFieldAction:
      type: object
      description: Set a field.
      properties:
        field:
          type: string
          description: A new name makes a new field.
          maxLength: 200
        value:
          type: string
          maxLength: 1000
        type:
          type: string
          pattern: ^set_field$
      required:
      - field
      - type
      - value
    SetFieldActionRequest:
      type: object
      description: Set a field.
      properties:
        field:
          type: string
          minLength: 1
          description: A new name makes a new field.
          maxLength: 200
        value:
          type: string
          minLength: 1
          maxLength: 1000
        type:
          type: string
          minLength: 1
          pattern: ^set_field$
      required:
      - field
      - type
      - value
    SharedPlace:
      type: object
      properties:
        latitude:
          type: number
          format: double
        longitude:
          type: number
          format: double
        name:
          type: string
        address:
          type: string
      required:
      - address
      - latitude
      - longitude
      - name
    ShopifyCustomerData:
      type: object
      properties:
        shopify_customer_id:
          type: string
        contacts:
          type: array
          items:
            type: object
            additionalProperties: {}
          description: Each with its consent, notes, orders, checkouts and messages.
      required:
      - contacts
      - shopify_customer_id
    ShopifyDataRequest:
      type: object
      properties:
        id:
          type: string
        shopify_customer_id:
          type: string
        received_at:
          type: string
          format: date-time
        downloaded_at:
          type: string
          format: date-time
          nullable: true
      required:
      - downloaded_at
      - id
      - received_at
      - shopify_customer_id
    ShopifyEvent:
      type: object
      properties:
        id:
          type: string
        topic:
          type: string
        received_at:
          type: string
          format: date-time
        outcome:
          type: string
          description: waiting, applied or skipped.
        note:
          type: string
          description: Why it was skipped.
      required:
      - id
      - note
      - outcome
      - received_at
      - topic
    ShopifyExport:
      type: object
      properties:
        id:
          type: string
        file_name:
          type: string
        status:
          type: string
          description: reading, loading, done or failed.
        error:
          type: string
        holds:
          type: string
          description: customers, orders or products; empty until it has been read.
        total:
          type: integer
        loaded:
          type: integer
        skipped:
          type: integer
        reasons:
          type: array
          items:
            $ref: '#/components/schemas/ShopifySkip'
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - error
      - file_name
      - holds
      - id
      - loaded
      - reasons
      - skipped
      - status
      - total
    ShopifyShop:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        id:
          type: string
          readOnly: true
        domain:
          type: string
          description: It ends in .myshopify.com.
          maxLength: 200
        has_signing_secret:
          type: boolean
          readOnly: true
        has_app_secret:
          type: boolean
          readOnly: true
        opt_in_attribute:
          type: string
          description: Set by your WhatsApp tick box.
          maxLength: 100
        cash_on_delivery_names:
          type: array
          items:
            type: string
            maxLength: 100
          maxItems: 20
        webhook_url:
          type: string
          readOnly: true
          description: Where Shopify must send every topic, as JSON.
        connected_at:
          type: string
          format: date-time
          readOnly: true
        last_event:
          allOf:
          - $ref: '#/components/schemas/ShopifyEvent'
          nullable: true
          readOnly: true
        refused_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          description: The last webhook turned away.
        refusal:
          type: string
          readOnly: true
          description: Why it was.
      required:
      - connected_at
      - domain
      - has_app_secret
      - has_signing_secret
      - id
      - last_event
      - refusal
      - refused_at
      - webhook_url
    ShopifyShopRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        domain:
          type: string
          minLength: 1
          description: It ends in .myshopify.com.
          maxLength: 200
        signing_secret:
          type: string
          writeOnly: true
          minLength: 1
          description: For webhooks made in the shop's admin.
          maxLength: 200
        app_secret:
          type: string
          writeOnly: true
          minLength: 1
          description: The client secret, for an app's webhooks.
          maxLength: 200
        opt_in_attribute:
          type: string
          description: Set by your WhatsApp tick box.
          maxLength: 100
        cash_on_delivery_names:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 100
          maxItems: 20
      required:
      - domain
    ShopifySkip:
      type: object
      properties:
        message:
          type: string
        count:
          type: integer
        rows:
          type: array
          items:
            type: integer
          description: The first 20.
      required:
      - count
      - message
      - rows
    ShopifyUploadRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
      required:
      - file
    SignUpForm:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        id:
          type: string
          readOnly: true
        name:
          type: string
          maxLength: 100
        channel:
          type: string
          description: The number that they write to.
        wording:
          type: string
          description: What they agree to.
          maxLength: 1000
        list_name:
          type: string
          maxLength: 200
        tags:
          type: array
          items:
            type: string
        is_open:
          type: boolean
        url:
          type: string
          readOnly: true
          description: The public page.
        started:
          type: integer
          readOnly: true
        confirmed:
          type: integer
          readOnly: true
      required:
      - channel
      - confirmed
      - id
      - name
      - started
      - url
    SignUpFormRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        channel:
          type: string
          description: The number that they write to.
        wording:
          type: string
          minLength: 1
          description: What they agree to.
          maxLength: 1000
        list_name:
          type: string
          maxLength: 200
        tags:
          type: array
          items:
            type: string
            minLength: 1
        is_open:
          type: boolean
      required:
      - channel
      - name
    Source:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        people:
          $ref: '#/components/schemas/People'
        verdict:
          enum:
          - poor
          - watch
          - healthy
          - too_few
          type: string
          description: |-
            * `poor` - Poor
            * `watch` - Watch
            * `healthy` - Healthy
            * `too_few` - Too few to say
          x-spec-enum-id: 9093a1a137c13b8d
        evidence:
          type: array
          items:
            type: string
        counted_at:
          type: string
          format: date-time
          description: Up to ten minutes ago in a large workspace, else now.
      required:
      - counted_at
      - evidence
      - id
      - name
      - people
      - verdict
    SplitTest:
      type: object
      properties:
        variants:
          type: array
          items:
            $ref: '#/components/schemas/VariantScore'
        judged_at:
          type: string
          format: date-time
          nullable: true
        winner:
          type: string
          nullable: true
      required:
      - judged_at
      - variants
      - winner
    StandInRequest:
      type: object
      properties:
        template:
          type: string
        stand_in:
          type: string
      required:
      - stand_in
      - template
    Statement:
      type: object
      properties:
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        window:
          type: integer
        totals:
          $ref: '#/components/schemas/Figures'
        kinds:
          type: array
          items:
            $ref: '#/components/schemas/ReportLine'
        campaigns:
          type: array
          items:
            $ref: '#/components/schemas/ReportLine'
          description: Each `value` is a batch's id.
        automations:
          type: array
          items:
            $ref: '#/components/schemas/ReportLine'
          description: Each `value` is a batch's id.
      required:
      - automations
      - campaigns
      - first_day
      - kinds
      - last_day
      - totals
      - window
    StepReport:
      type: object
      properties:
        id:
          type: string
        here:
          type: object
          additionalProperties:
            type: integer
          description: Those at it now, by state.
        results:
          type: object
          additionalProperties:
            type: integer
          description: Those who have had it.
        counts:
          type: object
          additionalProperties:
            type: integer
        outcomes:
          type: object
          additionalProperties:
            type: integer
      required:
      - counts
      - here
      - id
      - outcomes
      - results
    StoredFile:
      type: object
      properties:
        id:
          type: string
        reference:
          type: string
          description: The value that puts this file in a template's media variable.
        name:
          type: string
          maxLength: 240
        kind:
          type: string
          description: image, video, audio, document or sticker.
        mime_type:
          type: string
          maxLength: 100
        size:
          type: integer
          maximum: 2147483647
          minimum: 0
        created_at:
          type: string
          format: date-time
      required:
      - id
      - kind
      - mime_type
      - name
      - reference
      - size
    TagAction:
      type: object
      description: Add a tag.
      properties:
        tag:
          type: string
          maxLength: 100
        type:
          type: string
          pattern: ^tag$
      required:
      - tag
      - type
    TagActionRequest:
      type: object
      description: Add a tag.
      properties:
        tag:
          type: string
          minLength: 1
          maxLength: 100
        type:
          type: string
          minLength: 1
          pattern: ^tag$
      required:
      - tag
      - type
    TagTrigger:
      type: object
      description: Someone gets a tag.
      properties:
        tag:
          type: string
          maxLength: 100
        type:
          type: string
          pattern: ^tag$
      required:
      - tag
      - type
    TagTriggerRequest:
      type: object
      description: Someone gets a tag.
      properties:
        tag:
          type: string
          minLength: 1
          maxLength: 100
        type:
          type: string
          minLength: 1
          pattern: ^tag$
      required:
      - tag
      - type
    Template:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
          maxLength: 512
        language:
          type: string
          maxLength: 20
        category:
          type: string
          maxLength: 40
        status:
          type: string
          maxLength: 40
        status_reason:
          type: string
        quality:
          type: string
          maxLength: 20
        hold_code:
          type: integer
          maximum: 2147483647
          minimum: -2147483648
          nullable: true
        waba_id:
          type: string
        components: {}
        variables:
          type: array
          items:
            $ref: '#/components/schemas/Variable'
          readOnly: true
        unsupported_reason:
          type: string
          readOnly: true
        earlier_category:
          type: string
          maxLength: 40
        rejection:
          allOf:
          - $ref: '#/components/schemas/TemplateRejection'
          nullable: true
          readOnly: true
      required:
      - category
      - id
      - language
      - name
      - rejection
      - status
      - unsupported_reason
      - variables
      - waba_id
    TemplateButton:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        kind:
          enum:
          - quick_reply
          - link
          - call
          - copy_code
          type: string
          description: |-
            * `quick_reply` - Quick reply
            * `link` - Link
            * `call` - Call
            * `copy_code` - Copy code
          x-spec-enum-id: a3ad4b4b9c9f1894
        text:
          type: string
          maxLength: 5000
        url:
          type: string
          description: It may end in {{1}}.
          maxLength: 5000
        phone:
          type: string
          maxLength: 5000
        example:
          type: string
          description: The coupon code, or what fills the end of the link.
          maxLength: 5000
        count_clicks:
          type: boolean
      required:
      - kind
    TemplateButtonRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        kind:
          enum:
          - quick_reply
          - link
          - call
          - copy_code
          type: string
          description: |-
            * `quick_reply` - Quick reply
            * `link` - Link
            * `call` - Call
            * `copy_code` - Copy code
          x-spec-enum-id: a3ad4b4b9c9f1894
        text:
          type: string
          maxLength: 5000
        url:
          type: string
          description: It may end in {{1}}.
          maxLength: 5000
        phone:
          type: string
          maxLength: 5000
        example:
          type: string
          description: The coupon code, or what fills the end of the link.
          maxLength: 5000
        count_clicks:
          type: boolean
      required:
      - kind
    TemplateCard:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        file:
          type: string
          description: The id that POST files/ gave.
        body:
          type: string
          maxLength: 5000
        buttons:
          type: array
          items:
            $ref: '#/components/schemas/TemplateButton'
          maxItems: 12
    TemplateCardRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        file:
          type: string
          description: The id that POST files/ gave.
        body:
          type: string
          maxLength: 5000
        buttons:
          type: array
          items:
            $ref: '#/components/schemas/TemplateButtonRequest'
          maxItems: 12
    TemplateCopyOutRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        api_key:
          type: string
          minLength: 1
          description: A key of the workspace to copy it to.
          maxLength: 200
        channel:
          type: string
          minLength: 1
          description: A number there. Needed if it has several accounts.
      required:
      - api_key
    TemplateCopyRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        channel:
          type: string
          description: A number of the account to copy it to. By default, its own.
    TemplateDefinition:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        name:
          type: string
          maxLength: 5000
        language:
          type: string
          maxLength: 20
        category:
          enum:
          - MARKETING
          - UTILITY
          - AUTHENTICATION
          type: string
          description: |-
            * `MARKETING` - Marketing
            * `UTILITY` - Utility
            * `AUTHENTICATION` - Authentication
          x-spec-enum-id: dc6caaf7e886eb8a
        header:
          enum:
          - none
          - text
          - image
          - video
          - document
          type: string
          description: |-
            * `none` - None
            * `text` - Heading
            * `image` - Image
            * `video` - Video
            * `document` - Document
          x-spec-enum-id: 8dddd9d1a9dd8b4e
        header_text:
          type: string
          maxLength: 5000
        header_file:
          type: string
          description: The id that POST files/ gave.
        body:
          type: string
          maxLength: 5000
        footer:
          type: string
          maxLength: 5000
        buttons:
          type: array
          items:
            $ref: '#/components/schemas/TemplateButton'
          maxItems: 12
        cards:
          type: array
          items:
            $ref: '#/components/schemas/TemplateCard'
          maxItems: 12
        card_media:
          enum:
          - image
          - video
          type: string
          description: |-
            * `image` - image
            * `video` - video
          x-spec-enum-id: 6e852665ef9e39ff
        examples:
          type: object
          additionalProperties:
            type: string
            maxLength: 5000
          description: By the variable's key.
        security_advice:
          type: boolean
        expires_minutes:
          type: integer
          maximum: 999999
          minimum: 0
          nullable: true
        code_button:
          type: string
          maxLength: 5000
    TemplateDraft:
      type: object
      properties:
        id:
          type: string
        waba_id:
          type: string
        definition:
          $ref: '#/components/schemas/TemplateDefinition'
        edits:
          type: string
          nullable: true
        replaces:
          type: string
          nullable: true
        refusal:
          type: string
        saved_at:
          type: string
          format: date-time
      required:
      - definition
      - edits
      - id
      - refusal
      - replaces
      - saved_at
      - waba_id
    TemplateLanguageRequest:
      type: object
      properties:
        language:
          type: string
          minLength: 1
      required:
      - language
    TemplateProblem:
      type: object
      properties:
        field:
          type: string
        message:
          type: string
        blocks:
          type: boolean
      required:
      - blocks
      - field
      - message
    TemplateRejection:
      type: object
      properties:
        reason:
          type: string
        fix:
          type: string
      required:
      - fix
      - reason
    TemplateRepointRequest:
      type: object
      properties:
        to:
          type: string
      required:
      - to
    TemplateRepointing:
      type: object
      properties:
        moved:
          type: array
          items:
            type: string
        left:
          type: array
          items:
            type: string
          description: What could not move, each with the reason.
      required:
      - left
      - moved
    TemplateReview:
      type: object
      properties:
        promotional_words:
          type: array
          items:
            type: string
          readOnly: true
        advice:
          type: array
          items:
            $ref: '#/components/schemas/ContentAdvice'
        knows_language:
          type: boolean
          description: If not, promotion may go unnoticed.
        problems:
          type: array
          items:
            $ref: '#/components/schemas/TemplateProblem'
      required:
      - advice
      - knows_language
      - problems
      - promotional_words
    TemplateStarter:
      type: object
      properties:
        name:
          type: string
        title:
          type: string
        purpose:
          type: string
        definition:
          $ref: '#/components/schemas/TemplateDefinition'
      required:
      - definition
      - name
      - purpose
      - title
    TemplateUsage:
      type: object
      properties:
        uses:
          type: array
          items:
            type: string
        waiting_messages:
          type: integer
        edit_obstacle:
          type: string
          description: Why Meta would refuse an edit now; empty if it would not.
        edits_left:
          type: integer
          nullable: true
      required:
      - edit_obstacle
      - edits_left
      - uses
      - waiting_messages
    TestNumberRequest:
      type: object
      properties:
        is_test_number:
          type: boolean
      required:
      - is_test_number
    TestSendRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        contact:
          type: string
          description: Whose values fill it. By default, the audience's first.
        template:
          type: string
          description: The first who gets this one of the campaign's templates.
        to:
          type: string
          minLength: 1
          description: A staff test number.
          maxLength: 200
      required:
      - to
    Thread:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ThreadEntry'
        next:
          type: string
          format: uri
          nullable: true
      required:
      - next
      - results
    ThreadEntry:
      type: object
      properties:
        id:
          type: string
        direction:
          type: string
          description: inbound, outbound, or note for what only staff see.
        type:
          type: string
          description: 'Meta''s type, tap for a button or list reply, unknown, or
            removed once it is past its retention. Of a note: note, hand_over or event.'
        at:
          type: string
          format: date-time
        author:
          type: string
          description: A member, an API key, or a campaign, sequence or rule.
        text:
          type: string
        details:
          type: array
          items:
            type: string
        place:
          allOf:
          - $ref: '#/components/schemas/SharedPlace'
          nullable: true
        file:
          allOf:
          - $ref: '#/components/schemas/StoredFile'
          nullable: true
        file_problem:
          type: string
          default: ''
        quotes:
          type: string
          description: The id of the entry that it quotes, or empty.
        reaction:
          type: string
        delivery:
          allOf:
          - $ref: '#/components/schemas/Delivery'
          nullable: true
      required:
      - at
      - author
      - delivery
      - details
      - direction
      - file
      - id
      - place
      - quotes
      - reaction
      - text
      - type
    Timeline:
      type: object
      properties:
        unit:
          type: string
          description: '`hour` or `day`.'
        steps:
          type: array
          items:
            $ref: '#/components/schemas/TimelineStep'
        left_off:
          type: integer
          description: Events outside the steps.
      required:
      - left_off
      - steps
      - unit
    TimelineEntry:
      type: object
      description: The key that `kind` names holds the details.
      properties:
        kind:
          enum:
          - list
          - order
          - delivery
          - inbound
          - consent
          - note
          type: string
          description: |-
            * `list` - list
            * `order` - order
            * `delivery` - delivery
            * `inbound` - inbound
            * `consent` - consent
            * `note` - note
          x-spec-enum-id: 806138ff7f6613ba
        at:
          type: string
          format: date-time
        list:
          $ref: '#/components/schemas/TimelineList'
        order:
          $ref: '#/components/schemas/TimelineOrder'
        delivery:
          $ref: '#/components/schemas/Delivery'
        inbound:
          $ref: '#/components/schemas/TimelineInbound'
        consent:
          $ref: '#/components/schemas/ConsentRecord'
        note:
          $ref: '#/components/schemas/ContactNote'
      required:
      - at
      - kind
    TimelineInbound:
      type: object
      properties:
        channel:
          type: string
        kind:
          type: string
        text:
          type: string
      required:
      - channel
      - kind
      - text
    TimelineList:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
      required:
      - id
      - name
    TimelineOrder:
      type: object
      properties:
        id:
          type: string
        number:
          type: string
        amount:
          type: string
          description: With its currency, as people write it.
        cancelled:
          type: boolean
      required:
      - amount
      - cancelled
      - id
      - number
    TimelineStep:
      type: object
      properties:
        since:
          type: string
          format: date-time
        until:
          type: string
          format: date-time
        counts:
          type: object
          additionalProperties:
            type: integer
      required:
      - counts
      - since
      - until
    TrialWaves:
      type: object
      properties:
        min_recipients:
          type: integer
          maximum: 100000000
          minimum: 0
          default: 200
        waves:
          type: array
          items:
            $ref: '#/components/schemas/Wave'
          default:
          - size: 100
            wait_seconds: 900
          - size: 200
            wait_seconds: 3600
          - size: 400
            wait_seconds: 3600
          maxItems: 20
          minItems: 1
    TrialWavesRequest:
      type: object
      properties:
        min_recipients:
          type: integer
          maximum: 100000000
          minimum: 0
          default: 200
        waves:
          type: array
          items:
            $ref: '#/components/schemas/WaveRequest'
          default:
          - size: 100
            wait_seconds: 900
          - size: 200
            wait_seconds: 3600
          - size: 400
            wait_seconds: 3600
          maxItems: 20
          minItems: 1
    TwoContactsRequest:
      type: object
      properties:
        one:
          type: string
        other:
          type: string
      required:
      - one
      - other
    UntagAction:
      type: object
      description: Remove a tag.
      properties:
        tag:
          type: string
          maxLength: 100
        type:
          type: string
          pattern: ^untag$
      required:
      - tag
      - type
    UntagActionRequest:
      type: object
      description: Remove a tag.
      properties:
        tag:
          type: string
          minLength: 1
          maxLength: 100
        type:
          type: string
          minLength: 1
          pattern: ^untag$
      required:
      - tag
      - type
    UploadRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
        source:
          type: string
          minLength: 1
          description: The list's name.
        country:
          type: string
          default: ''
          description: For numbers without a country code.
        opt_in_source:
          type: string
          default: ''
          description: Where everyone on it agreed.
        preview:
          type: boolean
          default: false
          description: Write nothing until `accept/`.
      required:
      - file
      - source
    Variable:
      type: object
      properties:
        key:
          type: string
        description:
          type: string
        example:
          type: string
        kind:
          type: string
      required:
      - description
      - example
      - key
      - kind
    VariantScore:
      type: object
      properties:
        variant:
          type: string
        sent:
          type: integer
        responded:
          type: integer
      required:
      - responded
      - sent
      - variant
    Version:
      type: object
      description: Another language of a variant, or the first template of another
        variant. The campaign's own template is A.
      properties:
        template:
          type: string
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
        variant:
          enum:
          - A
          - B
          - C
          - D
          type: string
          description: |-
            * `A` - A
            * `B` - B
            * `C` - C
            * `D` - D
          x-spec-enum-id: ccd31640c9724b58
      required:
      - template
    VersionRequest:
      type: object
      description: Another language of a variant, or the first template of another
        variant. The campaign's own template is A.
      properties:
        template:
          type: string
        variables:
          type: object
          additionalProperties:
            oneOf:
            - type: string
            - type: object
              required:
              - field
              properties:
                field:
                  type: string
                fallback:
                  type: string
            - type: object
              required:
              - link
              properties:
                link:
                  type: string
                  description: An address whose clicks are counted.
        variant:
          enum:
          - A
          - B
          - C
          - D
          type: string
          description: |-
            * `A` - A
            * `B` - B
            * `C` - C
            * `D` - D
          x-spec-enum-id: ccd31640c9724b58
      required:
      - template
    WaitingCountRequest:
      type: object
      properties:
        count:
          type: integer
          minimum: 1
          description: The rule's counts.unconfirmed, as you have seen it.
      required:
      - count
    WarmUp:
      type: object
      properties:
        factor:
          type: number
          format: double
          maximum: 1000
          minimum: 1.0
          default: 2.0
        floor:
          type: integer
          maximum: 100000000
          minimum: 1
          default: 1000
    WarmUpRequest:
      type: object
      properties:
        factor:
          type: number
          format: double
          maximum: 1000
          minimum: 1.0
          default: 2.0
        floor:
          type: integer
          maximum: 100000000
          minimum: 1
          default: 1000
    WarmUpToday:
      type: object
      properties:
        allowance:
          type: integer
        used:
          type: integer
      required:
      - allowance
      - used
    Warning:
      type: object
      properties:
        title:
          type: string
        advice:
          type: string
        fix:
          type: string
          nullable: true
        fix_label:
          type: string
          nullable: true
      required:
      - advice
      - fix
      - fix_label
      - title
    Wave:
      type: object
      description: A key left out is that of the default wave in the same place, or
        else of the last one.
      properties:
        size:
          type: integer
          maximum: 100000000
          minimum: 1
        wait_seconds:
          type: integer
          maximum: 604800
          minimum: 0
    WaveRequest:
      type: object
      description: A key left out is that of the default wave in the same place, or
        else of the last one.
      properties:
        size:
          type: integer
          maximum: 100000000
          minimum: 1
        wait_seconds:
          type: integer
          maximum: 604800
          minimum: 0
    WebhookAction:
      type: object
      description: Call a webhook.
      properties:
        endpoint:
          type: string
          description: It is told who, and what happened. An admin adds endpoints
            under Settings, then Webhooks.
        type:
          type: string
          pattern: ^webhook$
      required:
      - endpoint
      - type
    WebhookActionRequest:
      type: object
      description: Call a webhook.
      properties:
        endpoint:
          type: string
          description: It is told who, and what happened. An admin adds endpoints
            under Settings, then Webhooks.
        type:
          type: string
          minLength: 1
          pattern: ^webhook$
      required:
      - endpoint
      - type
    WebhookAttempt:
      type: object
      properties:
        at:
          type: string
          format: date-time
        milliseconds:
          type: integer
        status_code:
          type: integer
          nullable: true
        problem:
          type: string
          description: Empty for a success.
        text:
          type: string
          description: The start of the answer.
      required:
      - at
      - milliseconds
      - problem
      - status_code
      - text
    WebhookCall:
      type: object
      properties:
        id:
          type: string
        endpoint:
          type: string
        event_id:
          type: string
          description: The `webhook-id` header.
        type:
          enum:
          - delivery.delivered
          - delivery.read
          - delivery.failed
          - delivery.suppressed
          - delivery.unknown
          - message.received
          - consent.changed
          - campaign.ended
          - number.quality_changed
          - number.limit_changed
          - number.held
          - number.resumed
          - number.recovered
          - rule.fired
          - webhook.test
          type: string
          description: |-
            * `delivery.delivered` - A message is delivered
            * `delivery.read` - A message is read
            * `delivery.failed` - A message fails
            * `delivery.suppressed` - A message is left out
            * `delivery.unknown` - It is not known whether a message went
            * `message.received` - Somebody writes or taps a button
            * `consent.changed` - Somebody's consent changes
            * `campaign.ended` - A campaign ends
            * `number.quality_changed` - A number's quality rating changes
            * `number.limit_changed` - A number's messaging limit changes
            * `number.held` - A number is put on hold
            * `number.resumed` - A number is resumed or restarted
            * `number.recovered` - A number's recovery ends
            * `rule.fired` - A rule calls it
            * `webhook.test` - Somebody tests it
          x-spec-enum-id: 5710eee5539e60cd
        state:
          enum:
          - pending
          - delivered
          - failed
          type: string
          description: |-
            * `pending` - Waiting
            * `delivered` - Delivered
            * `failed` - Failed
          x-spec-enum-id: d0cf85baef26f156
        created_at:
          type: string
          format: date-time
        next_try_at:
          type: string
          format: date-time
          nullable: true
        attempts:
          type: array
          items:
            $ref: '#/components/schemas/WebhookAttempt'
          description: Newest first.
        body:
          type: object
          additionalProperties: {}
          readOnly: true
          description: Its `data` is null for a key that may not read such events.
      required:
      - attempts
      - body
      - created_at
      - endpoint
      - event_id
      - id
      - next_try_at
      - state
      - type
    WebhookEndpoint:
      type: object
      properties:
        id:
          type: string
        url:
          type: string
        name:
          type: string
        events:
          type: array
          items:
            type: string
        is_on:
          type: boolean
        status:
          enum:
          - 'on'
          - failing
          - stopped
          - 'off'
          type: string
          x-spec-enum-id: 3e04850808190872
          description: |-
            A `stopped` one keeps its events until it is resumed.

            * `on` - On
            * `failing` - Failing
            * `stopped` - Stopped
            * `off` - Off
        last_success_at:
          type: string
          format: date-time
          nullable: true
        failing_since:
          type: string
          format: date-time
          nullable: true
        old_secret_until:
          type: string
          format: date-time
          nullable: true
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - events
      - failing_since
      - id
      - is_on
      - last_success_at
      - name
      - old_secret_until
      - status
      - url
    WebhookEndpointWithSecret:
      type: object
      properties:
        id:
          type: string
        url:
          type: string
        name:
          type: string
        events:
          type: array
          items:
            type: string
        is_on:
          type: boolean
        status:
          enum:
          - 'on'
          - failing
          - stopped
          - 'off'
          type: string
          x-spec-enum-id: 3e04850808190872
          description: |-
            A `stopped` one keeps its events until it is resumed.

            * `on` - On
            * `failing` - Failing
            * `stopped` - Stopped
            * `off` - Off
        last_success_at:
          type: string
          format: date-time
          nullable: true
        failing_since:
          type: string
          format: date-time
          nullable: true
        old_secret_until:
          type: string
          format: date-time
          nullable: true
        created_at:
          type: string
          format: date-time
        secret:
          type: string
          description: Verifies the signatures. Only this answer holds it.
      required:
      - created_at
      - events
      - failing_since
      - id
      - is_on
      - last_success_at
      - name
      - old_secret_until
      - secret
      - status
      - url
    WebhookReplayed:
      type: object
      properties:
        replayed:
          type: integer
      required:
      - replayed
    WebhookRotationRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        keep_old:
          type: boolean
          default: true
          description: Sign with the old secret too, for 24 hours.
    WebhookSettingsRequest:
      type: object
      description: Many clients write null for a key that they mean to leave out.
      properties:
        url:
          type: string
          minLength: 1
          description: Such as https://example.com/webhooks.
          maxLength: 2000
        name:
          type: string
          description: Its host, unless given.
          maxLength: 100
        events:
          type: array
          items:
            enum:
            - delivery.delivered
            - delivery.read
            - delivery.failed
            - delivery.suppressed
            - delivery.unknown
            - message.received
            - consent.changed
            - campaign.ended
            - number.quality_changed
            - number.limit_changed
            - number.held
            - number.resumed
            - number.recovered
            type: string
            description: |-
              * `delivery.delivered` - delivery.delivered
              * `delivery.read` - delivery.read
              * `delivery.failed` - delivery.failed
              * `delivery.suppressed` - delivery.suppressed
              * `delivery.unknown` - delivery.unknown
              * `message.received` - message.received
              * `consent.changed` - consent.changed
              * `campaign.ended` - campaign.ended
              * `number.quality_changed` - number.quality_changed
              * `number.limit_changed` - number.limit_changed
              * `number.held` - number.held
              * `number.resumed` - number.resumed
              * `number.recovered` - number.recovered
            x-spec-enum-id: f5497a76a8737f4a
          description: All of them, unless given. With none, only rules call it.
          maxItems: 100
        is_on:
          type: boolean
          description: While it is off, no event is kept for it.
      required:
      - url
    WhoRequest:
      type: object
      description: Exactly one of these.
      properties:
        ids:
          type: array
          items:
            type: string
            minLength: 1
            pattern: ^[0-9]{1,18}$
          maxItems: 1000
        filter:
          type: object
          additionalProperties:
            type: string
            minLength: 1
          description: The filters of `contacts/`.
        segment:
          type: string
        cleaning:
          $ref: '#/components/schemas/WholeQueueRequest'
        not_reached_by:
          type: string
        recovery:
          $ref: '#/components/schemas/WholeCutRequest'
        everyone:
          type: boolean
    WholeCutRequest:
      type: object
      properties:
        incident:
          type: string
        cut:
          type: string
          minLength: 1
      required:
      - cut
      - incident
    WholeQueueRequest:
      type: object
      properties:
        source:
          type: string
          description: The id of a list, to look at its contacts alone.
        queue:
          enum:
          - doubts
          - unreachable
          - no-opt-in
          - capped
          - never-engaged
          - not-won-back
          - duplicates
          - retired
          type: string
          description: |-
            * `doubts` - doubts
            * `unreachable` - unreachable
            * `no-opt-in` - no-opt-in
            * `capped` - capped
            * `never-engaged` - never-engaged
            * `not-won-back` - not-won-back
            * `duplicates` - duplicates
            * `retired` - retired
          x-spec-enum-id: 20c05f5420a24646
      required:
      - queue
    Workspace:
      type: object
      properties:
        id:
          type: string
          readOnly: true
        slug:
          type: string
          readOnly: true
          description: Its pages are under /w/{slug}/.
        name:
          type: string
        country:
          type: string
          description: Two letters, like IN.
        timezone:
          type: string
          description: Like Asia/Kolkata.
        require_two_factor:
          type: boolean
          description: Whether members need a second factor. Only a key with full
            access can change it.
        quiet_hours:
          allOf:
          - $ref: '#/components/schemas/QuietHours'
          nullable: true
        frequency_cap:
          allOf:
          - $ref: '#/components/schemas/FrequencyCap'
          nullable: true
        warm_up:
          allOf:
          - $ref: '#/components/schemas/WarmUp'
          nullable: true
        trial_waves:
          allOf:
          - $ref: '#/components/schemas/TrialWaves'
          nullable: true
        trial_unreachable_percent:
          type: number
          format: double
          maximum: 100
          minimum: 0.0
          description: 'Holds a list: 10 plus this share of those sent. Our default
            is 15.'
        trial_opt_out_percent:
          type: number
          format: double
          maximum: 100
          minimum: 0.0
          description: 'Holds a list: 5 plus this share of those delivered. Our default
            is 3.5.'
        spam_errors_to_hold:
          type: integer
          maximum: 100
          minimum: 1
          description: This many 131048s in a minute raise an alert. Our default is
            3.
        spam_hold:
          type: boolean
          description: Whether they also hold the number. On by default.
        limit_reserve_percent:
          type: integer
          maximum: 90
          minimum: 0
          description: The share of the messaging limit that campaigns leave. Our
            default is 10.
        campaign_lifetime_days:
          type: integer
          maximum: 365
          minimum: 1
          description: How long a campaign without a deadline may wait. Our default
            is 14.
        message_lifetime_hours:
          type: integer
          maximum: 720
          minimum: 1
          description: How long any other message may wait. Our default is 24.
        quiet_after_days:
          type: integer
          maximum: 3650
          minimum: 1
          description: Without a read, reply, click or order, a contact is then quiet.
            Our default is 90.
        webhook_retention_days:
          type: integer
          maximum: 3650
          minimum: 1
          description: How long Meta's raw webhooks are kept once applied. Our default
            is 30.
        message_retention_days:
          type: integer
          maximum: 3650
          minimum: 7
          nullable: true
          description: After this long a message loses its words and files. Null,
            our default, keeps them.
      required:
      - id
      - slug
    WorkspaceExport:
      type: object
      properties:
        id:
          type: string
        status:
          enum:
          - pending
          - ready
          - failed
          - removed
          type: string
          description: |-
            * `pending` - Pending
            * `ready` - Ready
            * `failed` - Failed
            * `removed` - Removed
          x-spec-enum-id: 152b0153e157b169
        requested_by:
          type: string
        created_at:
          type: string
          format: date-time
        finished_at:
          type: string
          format: date-time
          nullable: true
        expires_at:
          type: string
          format: date-time
          nullable: true
        size:
          type: integer
          nullable: true
          description: In bytes, once it has been made.
        note:
          type: string
          description: Why it failed, or was removed.
      required:
      - expires_at
      - id
      - note
      - requested_by
      - size
    Error:
      type: object
      required:
      - error
      properties:
        error:
          type: object
          required:
          - code
          - message
          - fields
          properties:
            code:
              type: string
            message:
              type: string
            fields:
              type: object
              additionalProperties:
                type: string
      example:
        error:
          code: refused
          message: This number has too few digits. Write it in full, with its area
            and country code.
          fields:
            phone: This number has too few digits. Write it in full, with its area
              and country code.
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
  responses:
    Error400:
      description: The request is refused. `fields` says which part, and `message`
        how to put it right.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error401:
      description: The API key is missing, unknown or revoked.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error403:
      description: The key lacks this route's scope.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error404:
      description: This workspace has nothing with that id or cursor.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error409:
      description: The first request with this Idempotency-Key is unfinished, or its
        answer has been erased.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error415:
      description: The body is not of a type that this route takes.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Error429:
      description: The key has made too many requests this minute.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
      headers:
        Retry-After:
          description: Seconds to wait.
          schema:
            type: integer
    Error503:
      description: The database or the file storage is away, or cannot write. Send
        the request again after `Retry-After`.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
      headers:
        Retry-After:
          description: Seconds to wait.
          schema:
            type: integer
