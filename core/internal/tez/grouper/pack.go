package grouper

import (
	"slices"

	"github.com/biplane-dag/biplane/core/internal/settings"
)

// A packer fills groups in rounds. In a round, each queue has one turn to make one group.
type packer struct {
	*grouper
	limits                    limits
	repeatable, nodeLocalOnly bool
	// hosts is the number of host queues, even after rack queues have replaced them.
	hosts int

	// queues are those of the hosts or, if byRack, of the racks, in the order of their turns.
	queues []*queue
	// live are the queues that made a group at their last turn, or have had no turn in this phase.
	// Any other is empty or too short, and can only shrink, so it is skipped until the next phase.
	// That keeps the work linear however many rounds there are.
	live                []*queue
	byRack, smallGroups bool
	// smallEarly is true if node.local.only allowed small groups instead of rack-local ones.
	smallEarly bool

	// lengths and grouped are indexed by split. They are compact because turns read them out of order.
	lengths []int64
	grouped []bool
	// packed is the splits of all groups so far, concatenated. Each Group.Splits is a slice of it.
	packed []int
	round  int
	// phaseStart is the progress when the current phase (node-local, rack-local or small groups) began.
	phaseStart progress
}

// progress counts rounds, the groups made in them and the splits in those.
type progress struct{ rounds, groups, splits int }

func (g *grouper) pack() error {
	p, err := g.newPacker()
	if err != nil {
		return err
	}
	for len(p.packed) < len(p.splits) {
		if err := p.relax(p.runRound()); err != nil {
			return err
		}
	}
	p.logf("Number of splits desired: %d created: %d splitsProcessed: %d", p.desired, len(p.Groups), len(p.packed))
	p.endPhase()
	p.explainCount()
	return nil
}

func (g *grouper) newPacker() (*packer, error) {
	l, err := g.groupLimits()
	if err != nil {
		return nil, err
	}
	n := len(g.splits)
	p := &packer{
		grouper: g, limits: l,
		repeatable:    g.settings.Bool(settings.GroupingRepeatable),
		nodeLocalOnly: g.settings.Bool(settings.GroupingNodeLocalOnly),
		lengths:       make([]int64, n), grouped: make([]bool, n), packed: make([]int, 0, n),
	}
	// There are usually a few more groups than desired.
	p.Groups = make([]Group, 0, min(max(g.desired+g.desired/4, 0), g.count()))
	for i, s := range g.splits {
		p.lengths[i] = s.Length
	}
	p.queues = hostQueues(g.splits, p.repeatable)
	p.live, p.hosts = slices.Clone(p.queues), len(p.queues)
	p.logf("Desired numSplits: %d lengthPerGroup: %d numLocations: %d numSplitsPerLocation: %d numSplitsInGroup: %d "+
		"totalLength: %d numOriginalSplits: %d . Grouping by length: %t count: %t nodeLocalOnly: %t",
		p.desired, l.length, p.hosts, n/p.hosts, l.count, p.totals.Bytes, n, l.byLength, l.byCount, p.nodeLocalOnly)
	p.explainLimits(l)
	return p, nil
}

func (p *packer) isGrouped(split int32) bool { return p.grouped[split] }

// runRound returns the number of groups that it made.
func (p *packer) runRound() int {
	p.round++
	live := p.live[:0]
	for _, q := range p.live {
		if p.takeTurn(q) {
			live = append(live, q)
		}
	}
	p.live = live
	return len(live)
}

// takeTurn makes a group from the front of q, and reports whether it could.
func (p *packer) takeTurn(q *queue) bool {
	members, length, rest := p.packed[len(p.packed):], int64(0), q.splits
	for ; len(rest) > 0; rest = rest[1:] {
		split := rest[0]
		if p.grouped[split] {
			continue
		}
		if len(members) > 0 && p.limits.exceededBy(length+p.lengths[split], len(members)+1) {
			break
		}
		members = append(members, int(split))
		length += p.lengths[split]
	}
	skipped := len(members) == 0 || len(rest) == 0 && !p.smallGroups && p.limits.small(length, len(members))
	if p.observe != nil {
		p.reportTurn(q, len(members), length, rest, !skipped)
	}
	if skipped {
		return false
	}
	for _, split := range members {
		p.grouped[split] = true
	}
	q.splits, p.packed = rest, p.packed[:len(p.packed)+len(members)]
	p.Groups = append(p.Groups, p.withHint(Group{Splits: slices.Clip(members), Length: length}, q.name))
	return true
}

// withHint gives a group the location hint of the queue that made it.
func (p *packer) withHint(g Group, location string) Group {
	switch {
	case location == EmptyLocation:
	case p.byRack:
		for _, split := range g.Splits {
			g.Hosts = append(g.Hosts, p.splits[split].Hosts...)
		}
		slices.SortFunc(g.Hosts, compareUTF16)
		g.Hosts, g.RackLocal, g.Rack = slices.Clone(slices.Compact(g.Hosts)), true, location
	default:
		g.Hosts = []string{location}
	}
	return g
}

// relax starts the next phase after a round that made too few groups. Tez does so even after the last round.
func (p *packer) relax(made int) error {
	switch stuck := made == 0 && !p.byRack; {
	case stuck && p.nodeLocalOnly:
		p.smallEarly = true
		p.logf("Allowing small groups early after attempting to create full groups at iteration: %d, groupsCreatedSoFar=%d",
			p.round, len(p.Groups))
		p.allowSmallGroups()
	case stuck:
		return p.changeToRacks()
	case !p.smallGroups && made <= p.hosts/10:
		p.logf("Allowing small groups after iteration: %d splitsProcessed: %d numFullGroupsInRound: %d totalGroups: %d",
			p.round, len(p.packed), made, len(p.Groups))
		p.allowSmallGroups()
	}
	return nil
}

func (p *packer) allowSmallGroups() {
	p.endPhase()
	p.smallGroups, p.live = true, slices.Clone(p.queues)
}

func (p *packer) changeToRacks() error {
	p.endPhase()
	racks, err := p.rackQueues(p.queues)
	if err != nil {
		return err
	}
	factor := p.settings.Float(settings.GroupingRackReduction)
	if err := p.settings.Err(); err != nil {
		return err
	}
	p.byRack, p.queues, p.live, p.limits = true, racks, slices.Clone(racks), p.limits.reduced(factor)
	p.logf("Doing rack local after iteration: %d splitsProcessed: %d numFullGroupsInRound: 0 totalGroups: %d "+
		"lengthPerGroup: %d numSplitsInGroup: %d", p.round, len(p.packed), len(p.Groups), p.limits.length, p.limits.count)
	return nil
}

// endPhase explains the rounds of the current phase, if there were any.
func (p *packer) endPhase() {
	start := p.phaseStart
	p.phaseStart = progress{rounds: p.round, groups: len(p.Groups), splits: len(p.packed)}
	phase := progress{rounds: p.round - start.rounds, groups: len(p.Groups) - start.groups, splits: len(p.packed) - start.splits}
	switch {
	case phase.rounds == 0:
	case p.smallGroups:
		p.explainSmallGroups(phase)
	case p.byRack:
		p.explainRackLocal(phase)
	default:
		p.explainNodeLocal(phase)
	}
}
