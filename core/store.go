package core

import (
	"fmt"
	"hash/crc32"
	"slices"
	"sync"
)

// content is the bytes of a file, with the handle that they determine.
type content struct{ handle, text string }

func (e *Engine) contentOf(text string) content {
	return content{fmt.Sprintf("%d-%s", len(text), e.digest(text)), text}
}

// checksums guard against chance, not against forgery. SHA-256 would add 40 KB to the page's download.
func checksums(text string) string {
	var first, second uint32
	table, buffer := crc32.MakeTable(crc32.Castagnoli), make([]byte, min(len(text), 32<<10))
	for rest := text; rest != ""; {
		n := copy(buffer, rest)
		first, second = crc32.Update(first, crc32.IEEETable, buffer[:n]), crc32.Update(second, table, buffer[:n])
		rest = rest[n:]
	}
	return fmt.Sprintf("%08x%08x", first, second)
}

// A store holds the files that were loaded.
type store struct {
	mu    sync.Mutex
	files []content // the one used last comes last
}

const mostFiles = 2000

func (s *store) put(file content, budget int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files = append(slices.DeleteFunc(s.files, func(c content) bool { return c.handle == file.handle }), file)
	for i, c := range slices.Backward(s.files) {
		if budget -= len(c.text); budget < 0 || len(s.files)-i > mostFiles {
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
