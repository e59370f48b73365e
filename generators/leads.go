package generators

import (
	"container/heap"
	"slices"

	"github.com/leandiff/leandiff/generators/internal/mutate"
	"github.com/leandiff/leandiff/value"
)

// leads shares effort out among the lines of CPython that inputs have come near. The lead that has had the least
// is next, so a new one has a burst, and after that each gets inputs in inverse proportion to its cost.
type leads struct {
	queue  leadQueue
	bySite map[uint32]*lead
	// repeats counts the leads that have the same constants, by their wire form.
	repeats map[value.Value]int
	// words has those of the leads that are not of a table, each once, in the order of their coming.
	words []value.Value
	// inVain counts the inputs that leads were charged for. Each success takes a tenth off it.
	inVain float64
	// repeatRate is the share of the latest turns that gave nothing new.
	repeatRate float64
}

// latestTurns is about how many repeatRate looks back over.
const latestTurns = 200

func newLeads() leads { return leads{bySite: map[uint32]*lead{}, repeats: map[value.Value]int{}} }

// leadQueue is a heap. The lead that has had the least effort is first.
type leadQueue []*lead

func (q leadQueue) Len() int           { return len(q) }
func (q leadQueue) Less(i, j int) bool { return q[i].effort < q[j].effort }

func (q leadQueue) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].index, q[j].index = i, j
}

func (q *leadQueue) Push(item any) {
	l, _ := item.(*lead)
	l.index = len(*q)
	*q = append(*q, l)
}

// Pop is only for heap.Interface. No lead is ever removed.
func (*leadQueue) Pop() any { return nil }

func distanceOf(given value.Lead) int { return min(max(given.Distance, 0), maxDistance) }

// add takes in a lead that an input gave. Each worker gives it once, so it may be known.
func (ls *leads) add(given value.Lead, e *entry, isReached bool) {
	if len(given.Constants) == 0 && isReached {
		return
	}
	if known := ls.bySite[given.Site]; known != nil {
		if !known.isReached && e.size < slices.MinFunc(known.bases, compareSizes).size {
			known.addPlan(e)
		}
		known.addBase(e)
		return
	}
	hints := mutate.Hints{Constants: textsAndNumbers(given.Constants), Nearby: textsAndNumbers(given.Nearby)}
	key := value.NewContainer(value.List, hints.Constants...)
	ls.repeats[key]++
	l := &lead{
		distance:  distanceOf(given),
		hints:     hints,
		isReached: isReached,
		cost:      costOf(hints.Constants, ls.repeats[key]),
	}
	ls.bySite[given.Site] = l
	ls.addWords(l)
	ls.start(l, e)
}

// addWords notes those of a new lead, and tells it of the last few before them.
func (ls *leads) addWords(l *lead) {
	// More constants than this are a table. More words than that would leave each too few tries.
	const maxOfLine, maxWords, maxEarlier = 6, 24, 4
	if l.distance == maxDistance || len(l.hints.Constants) > maxOfLine {
		return
	}
	l.hints.Earlier = slices.Clip(ls.words[max(0, len(ls.words)-maxEarlier):])
	for _, constant := range l.hints.Constants {
		if isWord(constant) && len(ls.words) < maxWords && !slices.Contains(ls.words, constant) {
			ls.words = append(ls.words, constant)
		}
	}
}

// start puts a new lead in the queue, with its first base.
func (ls *leads) start(l *lead, e *entry) {
	l.addBase(e)
	l.addPlan(e)
	heap.Push(&ls.queue, l)
}

// fillers are the plainest things that could follow a prefix.
var fillers = []value.Value{value.NewStr([]rune("1")), value.NewStr([]rune("a")), value.NewStr(nil)}

// followUp gives a lead of its own to an input that an edit has taken somewhere new. It has met one test, so the
// constants of the tests around that are the next to try beside the edit: 'inity', once 'inf' is there.
func (ls *leads) followUp(e *entry, distance int, nearby []value.Value) {
	const followUpCost = 3
	hints := mutate.Hints{Constants: slices.Concat(fillers, ls.words, nearby), Nearby: nearby, KeepsEdit: true}
	ls.start(&lead{distance: distance, hints: hints, cost: followUpCost}, e)
}

// close notes that an input is the first to reach a site. It shows where the lead's constants belong, if there is one.
func (ls *leads) close(site uint32, e *entry) {
	l := ls.bySite[site]
	if l == nil {
		return
	}
	l.isReached = true
	if len(l.hints.Constants) > 1 {
		l.addBase(e)
		l.addPlan(e)
	}
}

// reward notes that an input which was made for a lead has got somewhere new, if not to the lead's own line. That is
// what meeting the first half of `a and b` looks like, or one case of a switch.
func (ls *leads) reward(l *lead, e *entry) {
	const keptShare = 0.9
	if l.distance < maxDistance {
		ls.inVain *= keptShare
	}
	if l.hints.KeepsEdit || slices.Contains(l.bases, e) {
		return
	}
	l.addBase(e)
	l.addPlan(e)
	l.effort /= 2
	heap.Fix(&ls.queue, l.index)
}

// percent returns the share of all inputs that leads should get. It halves once each lead has had hundreds, or all
// together have had thousands in vain. So the model's own guidance keeps most of a run in which CPython has little to
// show. It also falls if most turns give only repeats, which take time and bring no input.
func (ls *leads) percent() int {
	const most, effortForHalf, inVainForHalf = 60, 500, 5000
	if len(ls.queue) == 0 {
		return 0
	}
	percent := most / (1 + max(ls.queue[0].effort/effortForHalf, ls.inVain/inVainForHalf))
	return max(1, int(percent*min(1, 2*(1-ls.repeatRate))))
}

// take returns the lead whose turn it is, and counts one input for it. There must be some lead.
func (ls *leads) take() *lead {
	ls.repeatRate -= ls.repeatRate / latestTurns
	l := ls.queue[0]
	ls.charge(l, 1)
	return l
}

// chargeForRepeats notes that a lead's turn gave nothing new. Its constants are then nearly used up, as a few small
// numbers soon are. The turn took time and brought no input, so it counts for several.
func (ls *leads) chargeForRepeats(l *lead) {
	const inputs = 6
	ls.repeatRate += 1.0 / latestTurns
	ls.charge(l, inputs)
}

// charge counts some inputs for a lead.
func (ls *leads) charge(l *lead, inputs float64) {
	ls.inVain += inputs
	l.effort += inputs * l.costOfNext()
	heap.Fix(&ls.queue, l.index)
}
