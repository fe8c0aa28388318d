package importer

import (
	"strconv"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/read/conf"
)

// configure applies the settings. The last wins, but as in Hive a site file yields to the session.
// It returns the block size, which is the inputs' to hold, or 0.
func (b *builder) configure() (blockSize dag.Bytes) {
	for _, site := range []bool{true, false} {
		for _, source := range b.sources {
			for _, s := range source.settings.Kept {
				switch {
				case (s.Source == conf.Site) != site:
				case s.Key == conf.BlockSize:
					size, _ := strconv.ParseInt(s.Value, 10, 64) // setlines has made it a number
					blockSize = dag.Bytes(max(0, size))
				case b.dag.Settings == nil:
					b.dag.Settings = dag.Settings{}
					fallthrough
				default:
					b.dag.Settings[s.Key], b.remarks[diag.At("settings", s.Key)] = s.Value, s.Note
				}
			}
		}
	}
	return blockSize
}
