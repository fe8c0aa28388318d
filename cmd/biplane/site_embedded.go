//go:build site

package main

import (
	"embed"
	"io/fs"
)

// "make dist" copies the built site into this folder, and gzips each file.
//
//go:embed all:dist
var dist embed.FS

func embeddedSite() fs.FS {
	site, _ := fs.Sub(dist, "dist") // It fails only for an invalid path.
	return site
}
