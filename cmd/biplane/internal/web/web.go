// Package web serves the built site.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"net/netip"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The page states its policy in a meta tag, for hosts that set no headers. This header adds what
// a tag cannot say, and is also the only policy that the engine's worker is under.
const contentSecurityPolicy = "script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; " +
	"object-src 'none'; base-uri 'none'; frame-ancestors 'none'"

// Package mime asks the operating system, and some Windows machines call JavaScript text/plain.
var contentTypes = map[string]string{
	".css":   "text/css; charset=utf-8",
	".html":  "text/html; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".json":  "application/json",
	".map":   "application/json",
	".md":    "text/markdown; charset=utf-8",
	".svg":   "image/svg+xml",
	".wasm":  "application/wasm",
	".woff2": "font/woff2",
	".yaml":  "application/yaml",
}

// Handler serves the files of site, which it reads into memory, and over them those in replaced.
func Handler(site fs.FS, replaced map[string][]byte) (http.Handler, error) {
	files := files{}
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(site, name)
		files["/"+name] = newFile(name, content)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read the site: %w", err)
	}
	for name, content := range replaced {
		files["/"+name] = newFile(name, content)
	}
	return files, nil
}

// files are by URL path.
type files map[string]*file

func (f files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")

	name := r.URL.Path
	if strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	switch file := f[name]; {
	case file == nil:
		http.NotFound(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "405 method not allowed", http.StatusMethodNotAllowed)
	default:
		file.serve(w, r)
	}
}

type file struct {
	contentType string
	caching     string
	digest      string
	content     []byte
	gzipped     func() []byte // compresses on first use, so that the server starts at once
}

func newFile(name string, content []byte) *file {
	contentType, known := contentTypes[path.Ext(name)]
	if !known {
		contentType = http.DetectContentType(content)
	}
	digest := fmt.Sprintf("%.6x", sha256.Sum256(content))
	// The build names a file after its content, which can then never change. About any other
	// file the browser asks each time, so that it never shows an old page.
	caching := "no-cache"
	if strings.Contains(name, digest) {
		caching = "max-age=31536000, immutable"
	}
	return &file{
		contentType: contentType,
		caching:     caching,
		digest:      digest,
		content:     content,
		gzipped:     sync.OnceValue(func() []byte { return compress(content) }),
	}
}

func (f *file) serve(w http.ResponseWriter, r *http.Request) {
	header, content, etag := w.Header(), f.content, f.digest
	// A range counts the file's own bytes.
	if r.Header.Get("Range") == "" && !fromThisMachine(r) && acceptsGzip(r) && len(f.gzipped()) < len(content) {
		content, etag = f.gzipped(), etag+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", f.contentType)
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", f.caching)
	header.Set("ETag", strconv.Quote(etag))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

// Over loopback, compressing the engine takes far longer than sending it whole.
func fromThisMachine(r *http.Request) bool {
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	return err == nil && peer.Addr().IsLoopback()
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.ToLower(r.Header.Get("Accept-Encoding")), ",") {
		if coding, weight, weighted := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q="); coding == "gzip" {
			q, _ := strconv.ParseFloat(weight, 64)
			return !weighted || q > 0
		}
	}
	return false
}

func compress(content []byte) []byte {
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	_, _ = w.Write(content) // A bytes.Buffer takes every write.
	_ = w.Close()
	return compressed.Bytes()
}
