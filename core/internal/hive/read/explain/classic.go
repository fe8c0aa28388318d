package explain

import (
	"slices"

	"github.com/biplane-dag/biplane/core/internal/hive/read/paste"
)

// classic reads the form that starts with STAGE DEPENDENCIES. It relies only on the order of the
// lines, since web pages drop their indentation.
type classic struct {
	textForm
	// awaited are the stages in STAGE DEPENDENCIES that have not been described yet.
	awaited []string
	// inPlans is set from STAGE PLANS on, and otherEngine inside a stage that Tez does not run.
	inPlans, otherEngine bool
}

func startsClassic(text []byte) bool {
	return string(text) == "STAGE DEPENDENCIES:" || string(text) == "STAGE PLANS:"
}

func (c *classic) ends(text []byte) bool {
	return startsUser(text) || startsClassic(text) && (c.inPlans || string(text) != "STAGE PLANS:")
}

func (c *classic) read(_ int, text []byte) bool {
	switch {
	case startsClassic(text):
		c.inPlans = string(text) == "STAGE PLANS:"
	case !c.inPlans && hasPrefix(text, "Stage-"):
		c.countPart()
		c.awaited = append(c.awaited, clip(paste.Before(text, " ")))
	case hasPrefix(text, "Stage: "):
		if c.at.stage != nil {
			c.at.stage.ended = true
		}
		c.name = clip(text[len("Stage: "):])
		c.inPlans, c.otherEngine, c.at = true, false, cursor{}
		if i := slices.Index(c.awaited, c.name); i >= 0 {
			c.awaited = slices.Delete(c.awaited, i, i+1)
		}
	case c.at.stage != nil:
		return c.readTez(text)
	case c.otherEngine:
		return false
	case string(text) == "Tez" || string(text) == "Edges:" || string(text) == "Vertices:" || startsEdge(text):
		s := c.newStage(formClassic, c.name)
		c.tez = append(c.tez, s)
		c.inPlans, c.at, c.edges = true, cursor{stage: s}, edgeList{stage: s}
		c.readTez(text)
	case isEngine(text):
		c.otherEngine = true
		if c.engine == "" || c.engine == fetchOnly {
			c.engine = string(text)
		}
	default:
		return false
	}
	return true
}

func (c *classic) readTez(text []byte) bool {
	switch {
	case string(text) == "Vertices:":
		c.edges.stage = nil
	case c.edges.stage != nil:
		return c.edges.read(text)
	case isVertexName(text):
		c.at.enter(c.at.stage.describe(string(text)))
	case c.at.vertex == nil:
		return false
	default:
		k, isOperator := operatorKind(text)
		if !isOperator {
			return c.at.field(splitField(text))
		}
		c.at.follow(k)
	}
	return true
}

func (c *classic) close() {
	if slices.ContainsFunc(c.tez, func(s *stage) bool { return s.form == formExtended }) {
		for _, s := range c.tez {
			s.markExtended()
		}
	}
	before := len(c.problems)
	c.finish(c.tez, c.first, c.engine)
	if len(c.awaited) > 0 && len(c.tez) > 0 && len(c.problems) == before && !c.refused {
		c.problems = append(c.problems, paste.Warningf(codeCutShort, c.tez[len(c.tez)-1].last,
			"This EXPLAIN is cut short. It describes the stages up to %s, but not %s, which its STAGE DEPENDENCIES list.",
			c.name, paste.Few("and", c.awaited)))
	}
}
