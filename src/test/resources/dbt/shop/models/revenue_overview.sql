{{ config(materialized='view') }}
select * from {{ ref('revenue_by_country') }}, {{ ref('customer_value') }}, {{ ref('scratch') }}
