-- The size of every table of the source and internal schemas, with its indexes.
select sum(pg_total_relation_size(oid)) as size_bytes
from pg_class
where relkind = 'r' and relnamespace in (to_regnamespace(%(raw)s), to_regnamespace(%(internal)s))
