{#
    Whoever writes to a source table commits a right answer: each statement marks its applications as stale, and the
    commit refreshes those that still are. The functions run as their owner, so a loader needs rights on its table alone.
#}
{% macro create_triggers(internal) %}
    {% set raw = bankdedup.raw_schema() %}
    {% if not bankdedup.has_citus() %}
        create or replace function {{ raw }}.mark_changed_applications() returns trigger language plpgsql
        security definer set search_path = pg_catalog, pg_temp as $function$
        begin
            if tg_op in ('INSERT', 'UPDATE') then
                {{ bankdedup.mark_changed('select application_id from new_rows') }}
            end if;
            -- An application that is being erased is not brought back.
            if tg_op in ('UPDATE', 'DELETE') then
                {{ bankdedup.mark_changed(
                    'select application_id from ' ~ raw ~ '.applications'
                    ~ ' where application_id = any(array(select distinct application_id from old_rows))'
                ) }}
            elsif tg_op = 'TRUNCATE' then
                {{ bankdedup.mark_changed('select application_id from ' ~ raw ~ '.applications') }}
            end if;
            return null;
        end
        $function$;

        create or replace function {{ raw }}.refresh_at_commit() returns trigger language plpgsql
        security definer set search_path = pg_catalog, pg_temp as $function$
        begin
            if to_regproc('{{ internal }}.analyse_application') is not null then
                perform {{ internal }}.refresh_if_stale(new.application_id);
            end if;
            return null;
        end
        $function$;

        do $triggers$
        declare
            watched regclass;
        begin
            set local lock_timeout = '10s';
            -- A partitioned table's statement triggers do not fire for a write to a partition, so each has its own.
            for watched in
                {{ bankdedup.watched_tables() }}
                and not exists (select from pg_trigger where tgrelid = attrelid and tgname = 'mark_after_insert')
            loop
                {% for event, tables in {
                    'insert': 'referencing new table as new_rows',
                    'update': 'referencing old table as old_rows new table as new_rows',
                    'delete': 'referencing old table as old_rows',
                    'truncate': '',
                }.items() %}
                    execute format(
                        'create trigger mark_after_{{ event }} after {{ event }} on %s {{ tables }}'
                        ' execute function {{ raw }}.mark_changed_applications()',
                        watched
                    );
                {% endfor %}
            end loop;
            if not exists (
                select from pg_trigger where tgrelid = '{{ raw }}.applications'::regclass and tgname = 'refresh_at_commit'
            ) then
                create constraint trigger refresh_at_commit after insert or update of changed_at on {{ raw }}.applications
                deferrable initially deferred for each row
                when (current_setting('bankdedup.refresh_later', true) is distinct from 'on')
                execute function {{ raw }}.refresh_at_commit();
            end if;
        end
        $triggers$;
    {% endif %}
{% endmacro %}

{# A query, open for more conditions, for the source tables that hold an application's data and that models read. #}
{% macro watched_tables() %}
    {% set names = bankdedup.source_tables() | map(attribute='identifier') | reject('in', ['applications', 'delivery_files']) %}
    select cast(attrelid as regclass) from pg_attribute
    where attname = 'application_id' and attrelid in (
        select to_regclass('{{ bankdedup.raw_schema() }}.' || name) from unnest(array['{{ names | join("', '") }}']) as name
    )
{% endmacro %}
