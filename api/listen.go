package api

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"time"
)

// shutdownGrace is how long requests under way have to finish.
const shutdownGrace = 20 * time.Second

// Serve answers requests until ctx ends, and then lets those under way finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	// The collector runs each time the heap doubles, which for a few hotels is many
	// times a second. This makes it count a larger heap; the pages are never touched.
	headroom := make([]byte, 48<<20)
	defer runtime.KeepAlive(headroom)

	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second, // an upload puts it off for as long as it keeps coming
		WriteTimeout:      answerLimit,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(s.desk.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		s.desk.Log.Warn("cutting off the requests that are still under way")
	}
	return server.Close()
}
