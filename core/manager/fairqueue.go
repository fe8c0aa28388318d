package manager

import (
	"github.com/biplane-dag/biplane/core/internal/bitset"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// A fairQueue holds the unscheduled tasks of a fair shuffle, lowest index first. It finds the readers
// of one source task without scanning the rest, which would cost O(sources × tasks) over a run.
type fairQueue struct {
	taken bitset.Set
	next  int // every task below it is taken
	// indexes is nil if every task reads from every source task.
	indexes []readerIndex
}

// A readerIndex covers all packs with the same number of readers. Those packs divide the source
// tasks into the same ranges, so tasks[i] can list, in ascending order, all readers of range i.
type readerIndex struct {
	sources strictmath.EvenSplit
	tasks   [][]int
}

func (q *fairQueue) index(packs []pack, sourceTasks int) {
	byReaders, task := map[int]int{}, 0
	for _, p := range packs {
		i, ok := byReaders[p.readers]
		if !ok {
			i = len(q.indexes)
			byReaders[p.readers] = i
			q.indexes = append(q.indexes, readerIndex{strictmath.EvenSplit{Items: sourceTasks, Pieces: p.readers}, make([][]int, p.readers)})
		}
		for piece, readers := range q.indexes[i].tasks {
			q.indexes[i].tasks[piece] = append(readers, task)
			task++
		}
	}
}

// first takes the n lowest tasks. At least n must be left.
func (q *fairQueue) first(n int) (tasks []int) {
	for ; len(tasks) < n; q.next++ {
		if q.taken.Add(q.next) {
			tasks = append(tasks, q.next)
		}
	}
	return tasks
}

// firstReaders takes up to n tasks that read from the given source task, lowest first.
func (q *fairQueue) firstReaders(n, source int) (tasks []int) {
	for len(tasks) < n {
		var lowest *[]int
		for _, index := range q.indexes {
			readers := &index.tasks[index.sources.Piece(source)]
			if len(*readers) > 0 && (lowest == nil || (*readers)[0] < (*lowest)[0]) {
				lowest = readers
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
