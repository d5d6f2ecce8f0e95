<?xml version="1.0" encoding="UTF-8"?>
<!-- `hadoop fs` needs this file. With no settings, jobs run in local mode. -->
<configuration/>
