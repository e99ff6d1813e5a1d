window.__ModuleLoader__.load({id:"@dsh-bridge/dsh-kimi",factory(require){const module={exports:{}};
"use strict";var u=Object.defineProperty;var R=Object.getOwnPropertyDescriptor;var N=Object.getOwnPropertyNames;var E=Object.prototype.hasOwnProperty;var K=(t,e)=>{for(var n in e)u(t,n,{get:e[n],enumerable:!0})},P=(t,e,n,r)=>{if(e&&typeof e=="object"||typeof e=="function")for(let s of N(e))!E.call(t,s)&&s!==n&&u(t,s,{get:()=>e[s],enumerable:!(r=R(e,s))||r.enumerable});return t};var V=t=>P(u({},"__esModule",{value:!0}),t);var H={};K(H,{apply:()=>j,inject:()=>I});module.exports=V(H);var b={type:"object",properties:{apiKey:{type:"string",writeOnly:!0,description:"The key itself. DSH saves it as plain text in the profile, so prefer a credential named by apiKeyEnv."},apiKeyEnv:{type:"string",default:"MOONSHOTAI_CN_API_KEY",description:"The name of the DSH credential or environment variable that holds the key."},baseURL:{type:"string",default:"https://api.moonshot.cn/v1",description:"Where the key is sent. An international key needs https://api.moonshot.ai/v1."},searchProvider:{type:"boolean",default:!0,description:"Offer Kimi's web search."},searchMode:{type:"string",enum:["formula","rest"],default:"formula",description:"formula: a Kimi model searches and writes an answer. rest: direct results, with no model tokens."},searchModel:{type:"string",default:"kimi-k3",description:"The model of a formula search."},searchReasoningEffort:{type:"string",enum:["low","high","max"],default:"low",description:"How hard that model thinks. Only the K3 series takes it."},searchMaxTokens:{type:"integer",minimum:1,maximum:1048576,default:8192,description:"The most tokens in one reply of that model, reasoning included."},searchMaxRounds:{type:"integer",minimum:1,maximum:100,default:8,description:"The most model requests in one search. It takes two to search and answer."},searchTimeoutMs:{type:"integer",minimum:1,maximum:9e5,default:58e3,description:"The time for one search, queueing included. DSH and some MCP clients give up after 60 s."},formulaTools:{type:"boolean",default:!0,description:"Offer the ten kimi_* tools."},toolsTimeoutMs:{type:"integer",minimum:1,maximum:9e5,default:6e4,description:"The time for one call of a kimi_* tool."}}};var x="@dsh-bridge/dsh-kimi",k="kimi-formula";var g=Object.entries(b.properties);var p=require("react");var v=`.dsh-kimi {
  color: var(--dsw-alias-label-primary);
  font-size: 14px;
}
.dsh-kimi fieldset {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}
.dsh-kimi p {
  margin: 2px 0 0;
  color: var(--dsw-alias-label-secondary);
  font-size: 12px;
}
.dsh-kimi-row {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px 24px;
  padding: 10px 0;
  border-bottom: 1px solid var(--dsw-alias-border-l2);
}
.dsh-kimi-row > div {
  flex: 1 1 220px;
}
.dsh-kimi :is(input:not([type='checkbox']), select, button) {
  box-sizing: border-box;
  height: 32px;
  padding: 0 10px;
  border: 1px solid var(--dsw-alias-border-l3);
  border-radius: 8px;
  background: var(--dsw-alias-bg-layer-1);
  color: inherit;
  font: inherit;
}
.dsh-kimi :is(input:not([type='checkbox']), select) {
  width: 260px;
  max-width: 100%;
}
.dsh-kimi footer {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 12px;
  padding-top: 12px;
}
.dsh-kimi button {
  cursor: pointer;
}
.dsh-kimi button:disabled {
  cursor: default;
  opacity: 0.5;
}
`;var i=require("react/jsx-runtime");function A({id:t,setting:e,value:n,onEdit:r}){let s={id:t,"aria-describedby":`${t}-help`};if(e.type==="boolean")return(0,i.jsx)("input",{...s,type:"checkbox",checked:n===!0,onChange:({target:a})=>r(a.checked)});let l={...s,value:String(n),onChange:({target:a})=>r(a.value)};if(e.enum)return(0,i.jsx)("select",{...l,children:e.enum.map(a=>(0,i.jsx)("option",{children:a},a))});if(e.writeOnly)return(0,i.jsx)("input",{...l,type:"password",autoComplete:"new-password",placeholder:"Never shown"});let m=e.type==="integer"?"number":"text";return(0,i.jsx)("input",{...l,type:m,min:e.minimum,max:e.maximum,placeholder:String(e.default),spellCheck:!1})}function D(t){return g.flatMap(([e,n])=>{let r=t[e];return r===void 0?[]:String(r).trim()===""?n.writeOnly?[]:[{op:"unset",path:[e]}]:[{op:"set",path:[e],value:n.type==="integer"?Number(r):r}]})}function S({store:t}){let e=(0,p.useCallback)(o=>t.subscribe(o),[t]),{status:n,value:r,writable:s}=(0,p.useSyncExternalStore)(e,()=>t.getSnapshot()),[l,m]=(0,p.useState)({}),[a,h]=(0,p.useState)("");if(n!=="ready")return(0,i.jsx)("p",{children:n==="loading"?"Loading\u2026":"Turn the plugin on to see its settings."});let f=async(o,d)=>{let c=await t.mutate(o).catch(()=>!1);return h(c?d:"DSH did not save that. Check the values and try again."),c},y=D(l),C=async o=>{o.preventDefault(),await f(y,"Saved. It applies to the next call.")&&m({})},O=(o,d)=>{m({...l,[o]:d}),h("")};return(0,i.jsxs)("form",{className:"dsh-kimi","aria-label":"Kimi settings",onSubmit:C,children:[(0,i.jsx)("style",{children:v}),(0,i.jsxs)("fieldset",{disabled:!s,children:[g.map(([o,d])=>(0,i.jsxs)("div",{className:"dsh-kimi-row",children:[(0,i.jsxs)("div",{children:[(0,i.jsx)("label",{htmlFor:`kimi-${o}`,children:o}),(0,i.jsx)("p",{id:`kimi-${o}-help`,children:d.description})]}),(0,i.jsx)(A,{id:`kimi-${o}`,setting:d,value:l[o]??r?.[o]??"",onEdit:c=>O(o,c)})]},o)),(0,i.jsxs)("footer",{children:[(0,i.jsx)("button",{type:"submit",disabled:y.length===0,children:"Save"}),(0,i.jsx)("button",{type:"button",onClick:()=>f([{op:"unset",path:["apiKey"]}],"No apiKey is saved now."),children:"Remove apiKey"}),(0,i.jsx)("p",{role:"status",children:s?a:"These settings are read-only here."})]})]})]})}var T=require("react/jsx-runtime"),w="plugins.bundle.config",I=["slots","configForms"];function j(t){let e=t.configForms.get(k);t.slots.inject(w,()=>t.slots.register({name:w,key:x},()=>(0,T.jsx)(S,{store:e})))}
return module.exports}});
