package strictmath

// An EvenSplit divides Items consecutive items into Pieces pieces, as Tez's Grouper does: if there is
// a remainder, the last pieces get one extra item each. It requires 1 ≤ Pieces ≤ Items.
type EvenSplit struct{ Items, Pieces int }

// small returns the size of the smaller pieces, and how many there are.
func (s EvenSplit) small() (size, pieces int) {
	return s.Items / s.Pieces, s.Pieces - s.Items%s.Pieces
}

// First returns the first item of a piece. First(Pieces) is Items.
func (s EvenSplit) First(piece int) int {
	size, small := s.small()
	return piece*size + max(0, piece-small)
}

// Size returns the number of items in a piece.
func (s EvenSplit) Size(piece int) int { return s.First(piece+1) - s.First(piece) }

// Piece returns the piece that contains an item.
func (s EvenSplit) Piece(item int) int {
	size, small := s.small()
	if item < size*small {
		return item / size
	}
	return (item + small) / (size + 1)
}
