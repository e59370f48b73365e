#!/bin/sh
# Makes this folder's data with a released leandiff:
#
#   sh make.sh /path/to/leandiff /path/to/new-folder
#
# It needs Lean, CPython and sqlite3 on PATH. README.md says what the data is for.
set -eu
leandiff=$1
mkdir "$2"
cd "$2"
mkdir workspace printed
cd workspace

# No person's name may get into the review.
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null

# exits CODE ARGS... runs leandiff, which must exit with CODE.
exits() {
	wanted=$1
	shift
	code=0
	"$leandiff" "$@" || code=$?
	[ "$code" = "$wanted" ]
}

# finding_of MODEL prints the id of a model's first finding.
finding_of() {
	sqlite3 .leandiff/leandiff.db \
		"SELECT f.id FROM findings f JOIN targets t ON t.id = f.target_id WHERE t.model = '$1' ORDER BY f.id LIMIT 1"
}

cat > leandiff.toml <<'END'
timeout = 2

[[hunt]]
name = "abort"
call = "lambda n: os.abort() if type(n) is int and n == 7 else 0"
examples = ["7"]
budget = 1
END

cat > Right.lean <<'END'
import LeanDiff

/-- The model that is reviewed, and exported as a task. -/
@[model "operator.neg"] def negated (n : Int) : Int := 0 - n

@[property] theorem negated_cancels (n : Int) : negated n + n = 0 := by unfold negated; omega
END

cat > Wrong.lean <<'END'
import LeanDiff
open LeanDiff

/-- Its divergence is dismissed. -/
@[model "abs"] def dismissed (n : Int) : Int := n

/-- Its divergence is confirmed, so it has a record. -/
@[model "operator.floordiv"] def confirmed (a b : Int) : Py Int :=
  if b = 0 then raise "ValueError" "no quotient" else pure (a.fdiv b)

/-- It panics, and nobody has decided about that. -/
@[model "operator.not_"] def panics (b : Bool) : Bool := if b then panic! "unfinished" else true

/-- It is mended before the sweep, which closes its finding. -/
@[model "operator.invert"] def mended (n : Int) : Int := -n

/-- The sweep is the first to run it, and writes its record. -/
@[model "sorted" (promisedBy := "a test")] def promised (xs : List Int) := xs

/-- It is right, and the statement about it is false. -/
@[model "operator.pos"] def same (n : Int) : Int := n

@[property] def same_nonneg : Prop := ∀ n, 0 ≤ same n
END

exits 0 audit --seed 1 negated
exits 0 review negated --accept --reason "Only the negation of n adds up to zero with n." \
	--author author --reviewer reviewer --model-labelled
exits 1 run --seed 1 dismissed confirmed panics mended
exits 1 audit --seed 1 same
exits 0 findings dismiss "$(finding_of dismissed)" --reason "The model is wrong on purpose."
exits 0 findings confirm "$(finding_of confirmed)" --reason "It is confirmed only to have a record."
exits 0 bugs verify
exits 0 status
exits 0 task export negated --mode code --out ../task

# The sweep is killed once it has stored its hunt, and before it has checked the records.
sed -i 's/def mended (n : Int) : Int := -n$/& - 1/' Wrong.lean
: > ../sweep.log
"$leandiff" sweep --seed 7 --jobs 1 2> ../sweep.log &
sweep=$!
until grep -q '] hunt ' ../sweep.log; do
	kill -0 "$sweep"
	sleep 0.01
done
kill -KILL "$sweep"
wait "$sweep" || true
rm ../sweep.log

exits 0 findings list --all --json > ../printed/findings-list.json
exits 0 findings show "$(finding_of confirmed)" --json > ../printed/findings-show.json
exits 0 bugs list --json > ../printed/bugs-list.json

# README.md gives the reason for each of these changes.
sqlite3 .leandiff/leandiff.db <<'END'
DELETE FROM memos WHERE name = 'catalogue';
DELETE FROM corpora WHERE length(inputs) > 50000;
UPDATE evidence
SET detail = json_set(detail, '$.findings[0].record', 'bugs/' || (detail ->> '$.findings[0].id') || '.yaml')
WHERE detail LIKE '%/leandiff-unit-%';
VACUUM;
PRAGMA wal_checkpoint(TRUNCATE);
END
find .leandiff -mindepth 1 ! -name leandiff.db -delete
rm -r ../task/vendor ../task.reference/vendor
