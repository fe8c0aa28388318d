package pipeline

import "cmp"

// limits resolves each limit from the vertex, or else the pipeline, or else Numaflow's default.
func (s *spec) limits(v *vertexSpec) Limits {
	pick := func(own, shared *uint64, byDefault int64) int64 {
		if given := cmp.Or(own, shared); given != nil {
			return int64(*given)
		}
		return byDefault
	}
	own, shared := v.Limits, s.Limits
	sharedBatch := pick(nil, shared.ReadBatchSize, 500)
	l := Limits{
		BufferMaxLength:  pick(own.BufferMaxLength, shared.BufferMaxLength, 30_000),
		BufferUsageLimit: pick(own.BufferUsageLimit, shared.BufferUsageLimit, 80),
		ReadBatchSize:    pick(own.ReadBatchSize, nil, sharedBatch),
		ReadTimeout:      1000,
		// GetPipelineLimits sets this default before the vertex's own batch size is applied.
		Concurrency: pick(own.Concurrency, shared.Concurrency, sharedBatch),
	}
	if timeout := cmp.Or(own.ReadTimeout, shared.ReadTimeout); timeout != nil {
		l.ReadTimeout = timeout.milliseconds()
	}
	if s.ordered(v) {
		l.Concurrency = 1
	}
	return l
}

func (w *watermarkSpec) resolve() Watermark {
	resolved := Watermark{Disabled: w.Disabled, MaxDelay: w.MaxDelay.milliseconds()}
	if idle := w.IdleSource; idle != nil {
		resolved.IdleSource = &IdleSource{
			Threshold: idle.Threshold.milliseconds(), IncrementBy: idle.IncrementBy.milliseconds(),
			StepInterval: idle.StepInterval.milliseconds(), InitSourceDelay: idle.InitSourceDelay.milliseconds(),
		}
	}
	return resolved
}

func (g *generatorSpec) resolve() *Generator {
	if g == nil {
		return nil
	}
	resolved := &Generator{
		RPU: 5, Duration: 1000, MsgSize: 8,
		KeyCount: int(g.KeyCount), Jitter: g.Jitter.milliseconds(), Value: g.Value, ValueBlob: g.ValueBlob,
	}
	if g.RPU != nil {
		resolved.RPU = *g.RPU
	}
	if g.Duration != nil {
		resolved.Duration = g.Duration.milliseconds()
	}
	if g.MsgSize != nil {
		resolved.MsgSize = int(*g.MsgSize)
	}
	return resolved
}

func (g *groupBySpec) resolve() *GroupBy {
	if g == nil {
		return nil
	}
	w := g.Window.given()[0]
	resolved := &GroupBy{Window: w.kind, Keyed: g.Keyed, AllowedLateness: g.AllowedLateness.milliseconds()}
	fields := map[string]*int64{"length": &resolved.Length, "slide": &resolved.Slide, "timeout": &resolved.Timeout}
	for _, t := range w.times {
		*fields[t.key] = t.value.milliseconds()
	}
	return resolved
}
