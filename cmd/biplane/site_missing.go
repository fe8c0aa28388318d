//go:build !site

package main

import "io/fs"

// embeddedSite has nothing to return in a plain "go build", which works without Node.
func embeddedSite() fs.FS { return nil }
