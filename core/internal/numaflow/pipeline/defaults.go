package pipeline

import "cmp"

// valueOr returns the value of an optional key, or its default.
func valueOr[T any](given *T, byDefault T) T {
	if given == nil {
		return byDefault
	}
	return *given
}

// limits resolves each limit from the vertex, or else the pipeline, or else Numaflow's default.
func (s *spec) limits(v *vertexSpec) Limits {
	own, shared := v.Limits, s.Limits
	sharedBatch := valueOr(shared.ReadBatchSize, 500)
	l := Limits{
		BufferMaxLength:  int64(valueOr(cmp.Or(own.BufferMaxLength, shared.BufferMaxLength), 30_000)),
		BufferUsageLimit: int64(valueOr(cmp.Or(own.BufferUsageLimit, shared.BufferUsageLimit), 80)),
		ReadBatchSize:    int64(valueOr(own.ReadBatchSize, sharedBatch)),
		ReadTimeout:      cmp.Or(own.ReadTimeout, shared.ReadTimeout, new(second)).milliseconds(),
		// GetPipelineLimits sets this default before the vertex's own batch size is applied.
		Concurrency: int64(valueOr(cmp.Or(own.Concurrency, shared.Concurrency), sharedBatch)),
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
	return &Generator{
		RPU: valueOr(g.RPU, 5), Duration: cmp.Or(g.Duration, new(second)).milliseconds(), MsgSize: int(valueOr(g.MsgSize, 8)),
		KeyCount: int(g.KeyCount), Jitter: g.Jitter.milliseconds(), Value: g.Value, ValueBlob: g.ValueBlob,
	}
}

func (g *groupBySpec) resolve() *GroupBy {
	if g == nil {
		return nil
	}
	w := g.Window.given()[0]
	return &GroupBy{
		Window: w.kind, Keyed: g.Keyed, AllowedLateness: g.AllowedLateness.milliseconds(),
		Length: w.duration("length").milliseconds(), Slide: w.duration("slide").milliseconds(), Timeout: w.duration("timeout").milliseconds(),
	}
}
