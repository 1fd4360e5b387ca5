<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="12" tileheight="12" tilecount="32" columns="8">
 <image source="tiles.png" width="96" height="48"/>
 <tile id="0" type="Solid"/>
 <tile id="1" type="Solid"/>
 <tile id="2" type="Solid"/>
 <tile id="3" type="Solid"/>
 <tile id="4" type="Solid"/>
 <tile id="5" type="Solid"/>
 <tile id="6" type="Solid"/>
 <tile id="7" type="Ledge"/>
 <tile id="8" type="Ledge"/>
 <tile id="9" type="Ledge"/>
 <tile id="10" type="Spikes"/>
</tileset>
