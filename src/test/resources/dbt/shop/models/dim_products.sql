{{ config(materialized='table') }}
select * from {{ ref('sessions') }}
