version: 2

models:
  - name: visits
    columns:
      - name: id
        data_tests:
          - unique
          - not_null: {name: recent_id, config: {where: "day >= __last_week__"}}
      - name: paid
        data_tests:
          - accepted_values: {name: paid_as_text, arguments: {values: [True, False]}}
      - name: active
        data_tests:
          - accepted_values: {name: active_as_boolean, arguments: {values: [True, False], quote: false}}
      - name: channel
        data_tests:
          - accepted_values: {name: channel_or_null, arguments: {values: [web, app, null]}}
      - name: campaign
        data_tests:
          - relationships: {name: to_retired, arguments: {to: "ref('retired')", field: id}}
  - name: calendar_dates_with_the_special_business_days_of_every_region
    columns:
      - name: common_calendar_key
        data_tests: [not_null]

exposures:
  - name: traffic
    type: dashboard
    owner: {name: Growth}
    depends_on: [ref('visits'), ref('calendar_dates_with_the_special_business_days_of_every_region')]
  - name: traffic_at_leisure
    type: dashboard
    owner: {name: Growth}
    depends_on: [ref('visits'), ref('calendar_dates_with_the_special_business_days_of_every_region')]
    config:
      meta:
        landed: {settle: 1h}
  - name: visits_alone
    type: dashboard
    owner: {name: Growth}
    depends_on: [ref('visits')]
