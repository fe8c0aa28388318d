package manager

import (
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// A fairQueue hands out the tasks of a fair shuffle, lowest first. It finds the readers of one
// source task without passing over the others, which would cost sources × tasks in a large run.
type fairQueue struct {
	taken bitset.Set
	next  int // no task below it is left
	// lanes is nil where every task reads from every source task.
	lanes []lanes
}

// lanes hold the tasks of all packs with one number of readers. These packs divide the source
// tasks alike, so lane i lists, in ascending order, the tasks that read piece i.
type lanes struct {
	sources strictmath.EvenSplit
	tasks   [][]int
}

func (q *fairQueue) index(packs []pack, sourceTasks int) {
	byReaders, task := map[int]int{}, 0
	for _, p := range packs {
		i, ok := byReaders[p.readers]
		if !ok {
			i, byReaders[p.readers] = len(q.lanes), len(q.lanes)
			q.lanes = append(q.lanes, lanes{strictmath.EvenSplit{Items: sourceTasks, Pieces: p.readers}, make([][]int, p.readers)})
		}
		for piece, lane := range q.lanes[i].tasks {
			q.lanes[i].tasks[piece] = append(lane, task)
			task++
		}
	}
}

// first takes n tasks, which must be there.
func (q *fairQueue) first(n int) (tasks []int) {
	for ; len(tasks) < n; q.next++ {
		if q.taken.Add(q.next) {
			tasks = append(tasks, q.next)
		}
	}
	return tasks
}

// firstReaders takes up to n tasks that read from a source task.
func (q *fairQueue) firstReaders(n, source int) (tasks []int) {
	for len(tasks) < n {
		var lowest *[]int
		for _, l := range q.lanes {
			if lane := &l.tasks[l.sources.Piece(source)]; len(*lane) > 0 && (lowest == nil || (*lane)[0] < (*lowest)[0]) {
				lowest = lane
			}
		}
		if lowest == nil {
			break
		}
		if task := (*lowest)[0]; q.taken.Add(task) {
			tasks = append(tasks, task)
		}
		*lowest = (*lowest)[1:]
	}
	return tasks
}
