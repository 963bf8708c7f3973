package api

import "github.com/gin-gonic/gin"

// Routes returns the router's own table, for the test that walks it.
func (s *Server) Routes() gin.RoutesInfo { return s.engine.Routes() }
