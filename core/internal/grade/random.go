package grade

// A generator is SplitMix64. Links and saved progress name a variant by its seed alone, so the
// sequence is part of the file format and must never change.
type generator uint64

func (g *generator) next() uint64 {
	*g += 0x9e3779b97f4a7c15
	z := uint64(*g)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below returns a number from 0 to n − 1. The modulo's bias is too small to matter here.
func (g *generator) below(n uint64) uint64 { return g.next() % n }
