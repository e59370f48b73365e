#!/bin/sh
# usage: tasks.sh LEANDIFF DIR [CASE]
# Exports the library's cases to DIR in both modes. It fails unless each reference scores full marks, and each blank task none.
set -eu
leandiff=$1 out=$2 only=${3:-}

while read -r name models; do
	[ "${only:-$name}" = "$name" ] || continue
	for mode in proofs code; do
		task=$out/$name-$mode
		# shellcheck disable=SC2086 # a case may have several files
		"$leandiff" task export $models --mode $mode --out "$task"
		full=$("$leandiff" task grade "$task.reference" --reference "$task.reference") || { echo "$full"; exit 1; }
		echo "$full" | tail -n 1
		"$leandiff" task grade "$task" | grep '^FAIL  0 of '
	done
done <<END
slices Models/Slice.lean
integers Models/Int.lean
calendar Models/Calendar.lean Models/Date.lean
padding Models/StrPad.lean
hex Models/BinasciiHex.lean
lists Models/List.lean Models/Reduce.lean
deque Models/Deque.lean
END
