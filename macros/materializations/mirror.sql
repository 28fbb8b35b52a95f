{#
    A copy of rows in the user's own tables. No view reads those, so rebuilding them drops nothing of ours, and a refresh
    between builds works on what the last build saw. An application is copied again when the digest of its rows changes.
    Of several rows with one `row_key`, the first in the order `newest_first` is copied.
#}
{% materialization mirror, adapter='postgres' %}
    {% set relation = this.incorporate(type='table') %}
    {% set applications = bankdedup.raw_schema() ~ '.applications' %}

    {% call statement('shape') %}
        {{ bankdedup.one_connection_per_worker() }}
        create temporary table mirror_shape on commit drop as
        select *, now() as loaded_at, now() as copied_at, cast(0 as numeric) as digest from ({{ sql }}) as own with no data;
        {{ bankdedup.create_table_like(relation, 'pg_temp.mirror_shape') }}
        do $forget$ begin
            if not exists (select 1 from {{ relation }}) or {{ 'true' if flags.FULL_REFRESH else 'false' }} then
                {% call bankdedup.giving_way() %}
                    update {{ applications }} set own_rows_digest = 0 where own_rows_digest is not null;
                {% endcall %}
            end if;
        end $forget$;
    {% endcall %}
    {% do adapter.commit() %}

    {% set hashed = [] %}
    {% for column in bankdedup.columns_of(relation) %}
        {% if column.name not in config.meta_get('derived') + ['loaded_at', 'copied_at', 'digest'] %}
            {# The hash of a number leaves out its sign. #}
            {% do hashed.extend([column.name, column.name ~ ' < 0'] if column.type == 'numeric' else [column.name]) %}
        {% endif %}
    {% endfor %}
    {# A record's hash is linear in its fields, so two rows that swapped a value would leave a plain sum unchanged. #}
    {% set row_hash %}hashtextextended(cast(hash_record_extended(row({{ hashed | join(', ') }}), 0) as text), 0){% endset %}

    {% call statement('main') %}
        set local jit = off;
        set local work_mem = '128MB';
        set local bankdedup.refresh_later = on;
        do $view$ begin {{ bankdedup.on_coordinator_only('create temporary view own_now as ' ~ sql ~ '\n') }} end $view$;
        do $mirror$
        declare
            everyone text [];  -- Null unless the rows cannot all be read at once.
            spans int4range [] := array[int4range(null, null)];  -- Of `everyone`, still to be copied.
            span int4range;
            batch text [];
            changed text [];
        begin
            perform pg_advisory_xact_lock(hashtext('{{ relation }}'));
            update {{ applications }} set own_rows_fault = null where own_rows_fault is not null;
            -- No query reads both the user's tables and ours, since Citus would then read every row of theirs.
            create temporary table known_digests on commit drop as
            select application_id, own_rows_digest as digest from {{ applications }} where own_rows_digest is not null;
            while cardinality(spans) > 0 loop
                span := spans[1];
                spans := spans[2:];
                batch := everyone[lower(span):upper(span) - 1];
                begin
                    execute $changed$
                        select array_agg(application_id order by application_id)
                        from (
                            select application_id, sum({{ row_hash }}) as digest from own_now
                            where $1 is null or application_id = any($1) group by application_id
                        ) as found
                        full join (select * from known_digests where $1 is null or application_id = any($1)) as known
                            using (application_id)
                        where found.digest is distinct from known.digest
                    $changed$ into changed using batch;
                    continue when changed is null;
                    {% call bankdedup.giving_way() %}{{ bankdedup.mark_changed('select unnest(changed)') }}{% endcall %}
                    execute $known$
                        create temporary table known_rows as
                        select application_id as known_id, row_key as known_key, loaded_at from {{ relation }}
                        where application_id = any($1)
                    $known$ using changed;
                    execute $copy$
                        insert into {{ relation }}
                        select distinct on (own.application_id, own.row_key)
                            own.*,
                            coalesce(known.loaded_at, now()),
                            now(),
                            sum({{ row_hash }}) over (partition by own.application_id)
                        from own_now as own
                        left join known_rows as known on own.application_id = known_id and own.row_key = known_key
                        where own.application_id = any($1)
                        order by own.application_id, own.row_key, {{ config.meta_get('newest_first') }}
                    $copy$ using changed;
                    drop table known_rows;
                    delete from {{ relation }} where application_id = any(changed) and copied_at != now();
                    {% for fault, condition in config.meta_get('faults').items() %}
                        if exists (select 1 from {{ relation }} where application_id = any(changed) and ({{ condition }})) then
                            raise data_exception using message = '{{ fault }}';
                        end if;
                    {% endfor %}
                    update {{ applications }} as known set own_rows_digest = (
                        select min(digest) from {{ relation }} where application_id = known.application_id
                        group by application_id
                    )
                    where application_id = any(changed);
                -- Halving finds the applications with bad rows. They stay as they were, and the others are copied.
                exception when data_exception then
                    if everyone is null then
                        everyone := array(select application_id from own_now union select application_id from known_digests);
                        span := int4range(1, cardinality(everyone) + 1);
                    end if;
                    if upper(span) - lower(span) > 1 then
                        spans := int4range(lower(span), (lower(span) + upper(span)) / 2)
                            || (int4range((lower(span) + upper(span)) / 2, upper(span)) || spans);
                    else
                        insert into {{ applications }} (application_id, own_rows_fault)
                        values (everyone[lower(span)], sqlerrm)
                        on conflict (application_id) do update set own_rows_fault = excluded.own_rows_fault;
                    end if;
                end;
            end loop;
        end
        $mirror$;
        do $view$ begin {{ bankdedup.on_coordinator_only('drop view own_now') }} end $view$;
    {% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
