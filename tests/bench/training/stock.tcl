# Keeps a shop's stock: procedures, expressions, lists, dictionaries, arrays and strings.
set seed 11

proc below {limit} {
    global seed
    set seed [expr {$seed * 75 % 65537}]
    expr {$seed % $limit}
}

proc delivery {} {
    set goods {apples bread cheese dates eggs flour grapes honey}
    format "%s-%03d,%d,%d" [lindex $goods [below 8]] [below 200] [below 40] [below 900]
}

proc entry {line} {
    lassign [split $line ,] code count cents
    dict create kind [string range $code 0 [string first - $code]-1] code $code count $count \
        worth [expr {$count * $cents}]
}

for {set day 0} {$day < 15000} {incr day} {
    set item [entry [delivery]]
    if {[dict get $item count] > 3 && ![string match e* [dict get $item kind]]} {
        incr stock([dict get $item code]) [dict get $item count]
    }
    lappend worths([dict get $item kind]) [dict get $item worth]
}
foreach kind [lsort [array names worths]] {
    puts "[string toupper $kind]: [lindex [lsort -integer $worths($kind)] end] of [array size stock]"
}
