package core

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
)

// content is a file's bytes and its handle, which is their length and digest.
type content struct{ handle, text string }

func (e *Engine) contentOf(text string) content {
	return content{fmt.Sprintf("%d-%s", len(text), e.digest(text)), text}
}

func sha256Digest(text string) string {
	hash := sha256.New()
	// CopyN works in pieces, where io.WriteString would copy the whole file. Neither side can fail.
	_, _ = io.CopyN(hash, strings.NewReader(text), int64(len(text)))
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// A store holds the files that were loaded.
type store struct {
	mu    sync.Mutex
	files []content // the most recently used comes last
}

const maxFiles = 2000

func (s *store) put(file content, budget int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files = append(slices.DeleteFunc(s.files, func(c content) bool { return c.handle == file.handle }), file)
	for i, c := range slices.Backward(s.files) {
		budget -= len(c.text)
		if budget < 0 || len(s.files)-i > maxFiles {
			s.files = slices.Delete(s.files, 0, i+1)
			return
		}
	}
}

func (s *store) get(handle string) (content, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, c := range s.files {
		if c.handle == handle {
			s.files = append(slices.Delete(s.files, i, i+1), c)
			return c, true
		}
	}
	return content{}, false
}
