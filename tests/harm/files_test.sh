#!/bin/bash
# No command loses what a user has, or shows a password.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

LOG=$srcdir/tests/import/fixtures/pgbench-runs.txt
SMALL=(--machine 2 --workload message --duration 1ms --replications 1)

# Each line is a call that ends with the option that names its output.
writers() {
    cat <<END
import $LOG --output
calibrate $LOG ${SMALL[*]} --output
report ${SMALL[*]} --output
trace --machine 2 --output
lesson $srcdir/tests/faults/tiny.lesson --output
sweep ${SMALL[*]} --vary locks=1,2 --chart
recommend ${SMALL[*]} --vary clients=1,2 --vary fsync=on,off --chart
plan ${SMALL[*]} --runs 2 --output
END
}

test_measurements_and_other_files_stay() {
    local call file
    printf '%s\n' clients,tps 1,100 >runs.csv
    printf '%s\n' 'work_mem = 4MB' 'wal_buffers = 1MB' >postgresql.conf
    echo '<html>My page</html>' >page.html
    cp "$srcdir/tests/evidence/samples/observed-idle.scenario" seen.scenario
    cksum runs.csv postgresql.conf page.html seen.scenario >before
    while read -ra call; do
        for file in runs.csv postgresql.conf page.html seen.scenario; do
            walsim "${call[@]}" "$file"
            expect_refusal "$file" --force
        done
    done < <(writers && echo 'observe -h /nonexistent --output' && echo 'probe --output')
    expect_equal "$(cksum runs.csv postgresql.conf page.html seen.scenario)" "$(<before)"
}

test_force_replaces_them_and_a_command_its_own() {
    local call
    while read -ra call; do
        printf '%s\n' clients,tps 1,100 >result
        walsim_ok "${call[@]}" result --force
        expect_not_in result clients,tps
        [[ ${call[0]} == import ]] || walsim_ok "${call[@]}" result
    done < <(writers)
}

test_a_workload_that_someone_wrote_stays() {
    local dump=$srcdir/tests/import/fixtures/waldump-records.txt
    cp "$srcdir/data/workloads/tpcb.workload" ours.workload
    walsim import "$dump" --output ours.workload
    expect_refusal --force
    walsim_ok import "$dump" --output learnt.workload
    walsim_ok import "$dump" --output learnt.workload
    sed -i '1i # Learnt by walsim measure from orders.sql, with one client.' learnt.workload
    walsim import "$dump" --output learnt.workload
    expect_refusal 'learnt from a server'
}

test_a_machine_and_a_teachers_notes_stay() {
    local lscpu=$srcdir/tests/topology/fixtures/lscpu-milan-old.txt
    echo 'sockets = 2' >box
    walsim import "$lscpu" --output box
    expect_refusal --force
    walsim_ok import "$lscpu" --output server
    walsim_ok import "$lscpu" --output server
    printf '%s\n' '# My lesson' '' '## Exercises' 'Mine' >notes.md
    walsim lesson "$srcdir/tests/faults/tiny.lesson" --output notes.md
    expect_refusal --force
}

test_a_site_leaves_a_users_files() {
    local file
    for file in index.html site.css; do
        mkdir "with-$file"
        echo mine >"with-$file/$file"
        walsim site --output "with-$file"
        ! grep -q Emscripten err || skip 'this build has no simulator for the browser'
        expect_refusal "$file" --force
        expect_equal "$(ls "with-$file") $(<"with-$file/$file")" "$file mine"
    done
}

test_a_sweep_resumes_only_the_same_question() {
    local sweep=(sweep --scenario server.fit --workload ours.workload --duration 2ms --replications 2 --vary locks=1..8)
    local file
    cp "$srcdir/tests/release/f8a1faa/server.fit" .
    cp "$srcdir/data/workloads/message.workload" ours.workload
    walsim_ok "${sweep[@]}" --format csv
    head -n 3 out | tee rows.csv >before.csv
    for file in server.fit ours.workload; do
        cp "$file" kept
        sed -i 's/^core_speed = 0.8/core_speed = 0.7/; s/^commit/compute 1e4\n&/' "$file"
        walsim "${sweep[@]}" --resume rows.csv
        expect_refusal rows.csv:2 'has changed'
        mv kept "$file"
    done
    walsim "${sweep[@]}" --seed 2 --resume rows.csv
    expect_refusal 'has changed'
    expect_same_files rows.csv before.csv
    walsim_ok "${sweep[@]}" --resume rows.csv
}

test_a_sweep_resumes_with_any_setting() {
    local sweep=(sweep "${SMALL[@]}" --vary locks=1..4 --rate 100 --standbys 1 --cpu-limit 1 --query-mode simple
        --wal-compression lz4 --min-wal-size 1GB --wal-recycle off --transaction-buffers 1MB)
    walsim_ok "${sweep[@]}" --format csv
    mv out whole.csv
    head -n 2 whole.csv >rows.csv
    walsim_ok "${sweep[@]}" --resume rows.csv
    expect_same_files rows.csv whole.csv
}

test_no_message_shows_a_password() {
    local uri call
    for uri in postgresql://me:s3cret@%2Fnonexistent/db postgre://me:s3cret@/db postgres:/me:s3cret@/db \
        me:s3cret@/db postgresql://me:a@s3cret@/db postgresql://me:s3cret/x@/db postgresql://me:s3cret/db \
        postgresql://me:s3cret%zz@/db 'postgresql://[::1?pasword=s3cret' 'host=/nonexistent password=s3cret x'; do
        for call in 'observe -o seen' 'observe -o seen -d' 'observe -o seen -h' measure 'measure -d' \
            'measure --output' run 'run --machine' import ''; do
            # shellcheck disable=SC2086
            PGHOST=/nonexistent walsim $call "$uri"
            expect_true "$status != 0"
            expect_not_in err s3cret
            expect_not_in out s3cret
        done
    done
}

test_no_message_shows_a_files_password() {
    local line call
    for line in postgresql://me:s3cret@host/db 'host=a password=s3cret' "PGPASSWORD='my s3cret' psql" \
        'db1:5432:*:me:s3cret' 'password: s3cret'; do
        printf '%s\n' 'machine = 2' "$line" | tee secret.scenario >secret.workload
        printf '%s\n' clients,tps "1,$line" >secret.csv
        for call in 'run --scenario secret.scenario' 'run --workload secret.workload' 'predict secret.csv'; do
            # shellcheck disable=SC2086
            walsim $call
            expect_not_in err s3cret
        done
    done
    for call in '-d dbname=a;password=s3cret' '-d user=u,pwd=s3cret' '-d u/s3cret@b' '--password s3cret' -ps3cret; do
        # shellcheck disable=SC2086
        walsim measure -h /nonexistent $call
        expect_status 2
        expect_not_in err s3cret
    done
}

run_tests
