-- Every table that bankdedup made and that has an application_id. Partitions are reached through their parent.
select
    built.schema_name as schema,
    built.relation_name as name,
    columns.attrelid as table_id
from built_relations as built
inner join pg_attribute as columns
    on columns.attrelid = to_regclass(quote_ident(built.schema_name) || '.' || quote_ident(built.relation_name))
where built.kind in ('r', 'p') and columns.attname = 'application_id'
order by built.schema_name, built.relation_name
