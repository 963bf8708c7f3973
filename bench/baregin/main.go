// Baregin answers every request with the bytes of one file: the most that gin can do.
//
//	baregin ADDRESS FILE
package main

import (
	"log"
	"net/http"
	"os"

	"github.com/gin-gonic/gin"
)

func main() {
	answer, err := os.ReadFile(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	gin.SetMode(gin.ReleaseMode)
	engine := gin.New()
	engine.GET("/*path", func(c *gin.Context) { c.Data(http.StatusOK, "application/json", answer) })
	log.Fatal(engine.Run(os.Args[1]))
}
