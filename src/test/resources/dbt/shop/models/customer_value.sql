{{ config(materialized='dynamic_table', alias='customer_lifetime_value') }}
select * from {{ source('raw', 'orders') }}
