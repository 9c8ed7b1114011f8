# Makes up a web server's log, then parses it and reports on pages and visitors.

set seed 1
proc random {limit} {
    global seed
    set seed [expr {$seed * 16807 % 2147483647}]
    expr {$seed % $limit}
}

proc pick {choices} {
    lindex $choices [random [llength $choices]]
}

proc log_line {second} {
    set words {account basket catalog help index news offers orders search stores}
    format {10.0.%d.%d [%02d:%02d:%02d] "%s /%s/%s.html?id=%d" %d %d} [random 4] [random 200] \
        [expr {$second / 3600}] [expr {$second / 60 % 60}] [expr {$second % 60}] \
        [pick {GET GET GET POST}] [pick $words] [pick $words] [random 1000] \
        [pick {200 200 200 200 304 404 500}] [random 50000]
}

proc parse {line} {
    if {![regexp {^([0-9.]+) \[([0-9:]+)\] "([A-Z]+) ([^"]*)" (\d+) (\d+)$} $line -> \
            host time method url status size]} {
        error "malformed: $line"
    }
    dict create host $host hour [string range $time 0 1] method [string tolower $method] \
        page [string map {.html {} / :} [lindex [split $url ?] 0]] status $status size $size
}

proc report {title name} {
    upvar $name counts
    set rows {}
    foreach key [lsort [array names counts]] {
        lappend rows [list $key $counts($key)]
    }
    puts "$title: [join [lrange [lsort -integer -decreasing -index 1 $rows] 0 9] {, }]"
}

for {set second 0} {$second < 50000} {incr second} {
    set visit [parse [log_line $second]]
    switch -glob -- [dict get $visit status] {
        2* { incr bytes([dict get $visit host]) [dict get $visit size] }
        3* { incr cached([dict get $visit hour]) }
        default { incr failures([dict get $visit method][dict get $visit page]) }
    }
}
foreach name {bytes cached failures} {
    report [string totitle $name] $name
}
