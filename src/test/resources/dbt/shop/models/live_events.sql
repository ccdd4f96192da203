{{ config(materialized='view') }}
select * from {{ ref('fct_events') }} union all select * from {{ source('raw', 'clicks') }}
